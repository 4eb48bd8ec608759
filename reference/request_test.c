#include "request.h"

#include "testing.h"

#include <criterion/criterion.h>

static ep_request request;

static void clear_request(void)
{
    ep_request_clear(&request);
}

TestSuite(request, .fini = clear_request, .timeout = 120);

static uint32_t parse(uint16_t command, const eventpipe_payload *body)
{
    EVENTPIPE_PAYLOAD(message, UINT16_MAX);
    testing_put_message(&message, command, body);
    ep_request_clear(&request);
    return ep_request_parse(&request, message.bytes, message.size);
}

static void put_collect(eventpipe_payload *body, unsigned version)
{
    if (version >= 5)
        eventpipe_put_u32(body, 0);
    eventpipe_put_u32(body, 7);
    eventpipe_put_u32(body, 1);
    if (version >= 2)
        eventpipe_put_integer(body, version >= 4 ? 0x100000008 : 0, version >= 4 ? 8 : 1);
    if (version >= 3)
        eventpipe_put_u8(body, false);
    eventpipe_put_u32(body, 1);
    testing_put_provider(body, "\xCE\xA9-\xF0\x9F\x98\x80", 0x8000000000000001, 4, "a=b");
    if (version >= 5) {
        eventpipe_put_u8(body, true);
        eventpipe_put_u32(body, 1);
        eventpipe_put_u32(body, 42);
    }
    if (version >= 6)
        eventpipe_put_u32(body, 1);
}

Test(request, each_version_of_collect_is_read_and_every_cut_refused)
{
    const uint64_t rundown[] = {0, 0x80020139, 0, 0, 0x100000008, 0x100000008, 0x100000008};
    for (unsigned version = 1; version <= 6; version++) {
        EVENTPIPE_PAYLOAD(body, 256);
        put_collect(&body, version);
        cr_assert_eq(parse(0x0201 + version, &body), EVENTPIPE_OK);
        const ep_filter *filter = request.config.filters;
        cr_assert_eq(request.config.buffer_mb, 7);
        cr_assert_eq(request.config.rundown_keywords, rundown[version]);
        cr_assert_eq(request.config.stacks, version < 3);
        cr_assert_eq(request.config.blocking, version == 6);
        cr_assert_str_eq(filter->provider, "\xCE\xA9-\xF0\x9F\x98\x80");
        cr_assert(filter->keywords == 0x8000000000000001 && filter->level == 4);
        cr_assert_str_eq(filter->arguments[0].value, "b");
        cr_assert(version < 5 || (filter->only_listed_ids && filter->ids[0] == 42));
        while (body.size--)
            cr_assert_eq(parse(0x0201 + version, &body), EVENTPIPE_BAD_ENCODING);
    }
}

Test(request, bad_values_get_their_codes)
{
    const struct {
        size_t offset;
        uint32_t value;
        uint32_t result;
    } cases[] = {
        {0, 1, EVENTPIPE_BAD_ENCODING},           // user_events, whose payload differs
        {0, 2, EVENTPIPE_BAD_ENCODING},           // session type
        {4, 0, EVENTPIPE_BAD_ENCODING},           // buffer size
        {8, 0, EVENTPIPE_NOT_SUPPORTED},          // NetPerf
        {8, 2, EVENTPIPE_BAD_ENCODING},           // format
        {21, 0, EVENTPIPE_BAD_ENCODING},          // provider count
        {21, UINT32_MAX, EVENTPIPE_BAD_ENCODING}, // provider count
        {33, 6, EVENTPIPE_BAD_ENCODING},          // level
        {37, 0x80000005, EVENTPIPE_BAD_ENCODING}, // name length, which wraps if doubled
        {41, 0, EVENTPIPE_BAD_ENCODING},          // empty name
        {47, 0x00410041, EVENTPIPE_BAD_ENCODING}, // no terminator
        {64, 0x40000001, EVENTPIPE_BAD_ENCODING}, // id count, which wraps if quadrupled
        {72, 2, EVENTPIPE_BAD_ENCODING},          // buffering mode
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        EVENTPIPE_PAYLOAD(body, 256);
        put_collect(&body, 6);
        eventpipe_put_u32(&(eventpipe_payload){body.bytes, body.size, cases[i].offset},
                          cases[i].value);
        cr_assert_eq(parse(0x0207, &body), cases[i].result, "case %zu", i);
    }
}

Test(request, a_profiler_s_request_is_read_and_every_cut_refused)
{
    EVENTPIPE_PAYLOAD(body, 64);
    eventpipe_put_u32(&body, 500);
    eventpipe_put_bytes(&body, "0123456789abcdef", 16);
    testing_put_counted(&body, "p.so");
    eventpipe_put_u32(&body, 3);
    eventpipe_put_bytes(&body, "xyz", 3);
    const eventpipe_request *read = &request.for_runtime;
    cr_assert_eq(parse(0x0301, &body), EVENTPIPE_OK);
    cr_assert_eq(request.for_runtime_result, EVENTPIPE_OK);
    cr_assert(read->kind == EVENTPIPE_ATTACH_PROFILER && read->timeout_ms == 500);
    cr_assert(read->profiler.bytes[15] == 'f' && read->data_size == 3);
    cr_assert_str_eq(read->path, "p.so");
    while (body.size--) {
        cr_assert_eq(parse(0x0301, &body), EVENTPIPE_OK);
        cr_assert_eq(request.for_runtime_result, EVENTPIPE_BAD_ENCODING);
    }
}

Test(request, a_thousand_providers_is_the_limit)
{
    for (uint32_t count = 1000; count <= 1001; count++) {
        EVENTPIPE_PAYLOAD(body, 32768);
        eventpipe_put_u32(&body, 1);
        eventpipe_put_u32(&body, 1);
        eventpipe_put_u32(&body, count);
        for (uint32_t i = 0; i < count; i++)
            testing_put_provider(&body, "P", 0, 5, NULL);
        cr_assert_eq(parse(0x0202, &body), count == 1000 ? EVENTPIPE_OK : EVENTPIPE_BAD_ENCODING);
    }
}

Test(request, headers_are_checked)
{
    cr_assert_eq(parse(0x0208, NULL), EVENTPIPE_UNKNOWN_COMMAND);
    cr_assert_eq(parse(0x7701, NULL), EVENTPIPE_UNKNOWN_COMMAND);
    cr_assert_eq(parse(0x0201, NULL), EVENTPIPE_BAD_ENCODING);
    EVENTPIPE_PAYLOAD(message, 32);
    testing_put_message(&message, 0x0400, NULL);
    cr_assert_eq(ep_request_parse(&request, message.bytes, 19), EVENTPIPE_BAD_ENCODING);
    message.bytes[12] = '2';
    cr_assert_eq(ep_request_parse(&request, message.bytes, 20), EVENTPIPE_UNKNOWN_MAGIC);
}

Test(request, a_lone_surrogate_is_replaced)
{
    EVENTPIPE_PAYLOAD(body, 32);
    eventpipe_put_bytes(&body, "\3\0\0\0\x00\xDC\x3D\xD8\0\0\0\0\0\0", 14);
    cr_assert_eq(parse(0x0403, &body), EVENTPIPE_OK);
    cr_assert_str_eq(request.name, "\xEF\xBF\xBD\xEF\xBF\xBD");
    cr_assert_null(request.value);
}
