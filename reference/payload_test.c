#include "testing.h"

#include <criterion/criterion.h>

TestSuite(payload, .timeout = 120);

static void expect_bytes(const eventpipe_payload *payload, const char *bytes, size_t size)
{
    cr_assert_eq(payload->size, size);
    cr_assert_arr_eq(payload->bytes, bytes, size);
}

Test(payload, numbers_are_little_endian_and_packed)
{
    EVENTPIPE_PAYLOAD(payload, 32);
    eventpipe_put_u8(&payload, 1);
    eventpipe_put_u16(&payload, 0x0203);
    eventpipe_put_u32(&payload, 0x04050607);
    eventpipe_put_u64(&payload, 0x08090A0B0C0D0E0F);
    eventpipe_put_float(&payload, 1.5F);
    eventpipe_put_double(&payload, -2.25);
    expect_bytes(&payload,
                 "\1\3\2\7\6\5\4\x0F\x0E\x0D\x0C\x0B\x0A\x09\x08"
                 "\0\0\xC0\x3F\0\0\0\0\0\0\2\xC0",
                 27);
}

Test(payload, strings_become_utf16)
{
    EVENTPIPE_PAYLOAD(payload, 32);
    eventpipe_put_string(&payload, "a\xC3\xA9\xE2\x82\xAC\xF0\x9F\x98\x80");
    eventpipe_put_string(&payload, NULL);
    expect_bytes(&payload, "a\0\xE9\0\xAC\x20\x3D\xD8\x00\xDE\0\0\0\0", 14);
}

Test(payload, bad_utf8_becomes_the_replacement_character)
{
    const char *const texts[] = {"\x80",     "\xFF",         "\xE2\x82",
                                 "\xC0\x80", "\xED\xA0\x80", "\xF4\x90\x80\x80"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        EVENTPIPE_PAYLOAD(payload, 32);
        eventpipe_put_string(&payload, texts[i]);
        expect_bytes(&payload, "\xFD\xFF\0\0", 4);
    }
}

Test(payload, overflow_is_measured_and_not_stored)
{
    uint8_t storage[8] = {0};
    eventpipe_payload payload = {storage, 3, 0};
    eventpipe_put_u16(&payload, 0x0101);
    eventpipe_put_u16(&payload, 0x0202);
    eventpipe_put_bytes(&payload, "x", 1);
    cr_assert_eq(payload.size, 5);
    cr_assert_arr_eq(storage, "\1\1\0\0\0\0\0\0", 8);
}
