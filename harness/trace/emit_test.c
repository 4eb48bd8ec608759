#include "trace/emit.h"

#include <criterion/criterion.h>
#include <inttypes.h>
#include <jansson.h>

TestSuite(emit, .timeout = 120);

static bool agrees_with_printf(uint64_t number)
{
    char ours[3 * EMIT_NUMBER_ROOM];
    char theirs[3 * EMIT_NUMBER_ROOM];
    double milliseconds = (double)(number % 1000000000000) / 1e6;
    *put_milliseconds(put_hex(put_decimal(ours, number), number), milliseconds) = '\0';
    snprintf(theirs, sizeof theirs, "%" PRIu64 "\"0x%" PRIx64 "\"%.6f", number, number,
             milliseconds);
    return strcmp(ours, theirs) == 0;
}

Test(emit, numbers_are_as_printf_writes_them)
{
    bool agrees = agrees_with_printf(UINT64_MAX);
    for (uint64_t i = 0; i < 30000; i++)
        agrees &= agrees_with_printf(i) && agrees_with_printf(i * 10001) &&
                  agrees_with_printf(i * 0x9e3779b97f4a7c15 >> i % 64);
    for (uint64_t power = 1; power <= UINT64_MAX / 10; power *= 10)
        agrees &= agrees_with_printf(power * 10) && agrees_with_printf(power * 10 - 1);
    cr_assert(agrees);
}

Test(emit, any_ascii_byte_in_any_place_reads_back_and_is_never_raw_if_it_is_a_control)
{
    bool agrees = true;
    for (int byte = 0; byte < 128; byte++) {
        for (size_t place = 0; place < 19; place++) {
            char text[] = "abcdefghijklmnopqrs";
            char json[128];
            text[place] = (char)byte;
            char *end = put_string(json, text, 19);
            json_t *value = json_loadb(json, end - json, JSON_DECODE_ANY | JSON_ALLOW_NUL, NULL);
            agrees &= json_string_length(value) == 19 &&
                      memcmp(json_string_value(value), text, 19) == 0 &&
                      !memchr(json, 0x7f, end - json);
            json_decref(value);
        }
    }
    cr_assert(agrees);
    char json[128];
    *put_string(json, "\xc3\xa9\xc2\x9b\xe2\x80\xae\xff", 8) = '\0';
    cr_assert_str_eq(json, "\"\xc3\xa9\\u009b\\u202e\xef\xbf\xbd\"");
}
