// The expected bytes are written out from the protocol's description, one field to a group.
#include "ipc/request.h"

#include <criterion/criterion.h>
#include <string.h>

TestSuite(request, .timeout = 120);

// Frees the bytes.
static void assert_bytes(struct text *bytes, const char *wanted)
{
    struct text actual = {0};
    struct text compact = {0};
    for (size_t i = 0; i < bytes->length; i++)
        text_format(&actual, "%02x", (uint8_t)bytes->bytes[i]);
    for (; *wanted; wanted++)
        text_append_bytes(&compact, wanted, *wanted != ' ');
    cr_assert_str_eq(text_string(&actual), text_string(&compact));
    text_free(&actual);
    text_free(&compact);
    text_free(bytes);
}

Test(request, the_header_has_magic_size_and_command)
{
    struct text payload = {0};
    struct text message = {0};
    struct error error;
    ipc_append_number(&payload, 0x0102030405060708, 8);
    cr_assert(ipc_append_message(&message, IPC_STOP_TRACING, &payload, &error));
    assert_bytes(&message, "444f544e45545f4950435f563100 1c00 02 01 0000 0807060504030201");
    cr_assert(ipc_append_message(&message, IPC_PROCESS_INFO_3, NULL, &error));
    assert_bytes(&message, "444f544e45545f4950435f563100 1400 04 08 0000");
    text_free(&payload);
}

Test(request, strings_count_utf16_units_with_their_terminator)
{
    struct text payload = {0};
    ipc_append_string(&payload, NULL);
    ipc_append_string(&payload, "");
    ipc_append_string(&payload, "\xc3\xa9\xf0\x9f\x98\x80");
    assert_bytes(&payload, "00000000  01000000 0000  04000000 e900 3dd8 00de 0000");
}

#define ONE_PROVIDER " 01000000 0100000000000080 04000000 02000000 5000 0000 00000000"

Test(request, each_version_of_collect_tracing)
{
    static const char *const payloads[] = {
        "00010000 01000000" ONE_PROVIDER,
        "00010000 01000000 01" ONE_PROVIDER,
        "00010000 01000000 01 00" ONE_PROVIDER,
        "00010000 01000000 3901028000000000 00" ONE_PROVIDER,
        "00000000 00010000 01000000 3901028000000000 00" ONE_PROVIDER " 00 00000000",
        "00000000 00010000 01000000 3901028000000000 00" ONE_PROVIDER " 00 00000000 01000000",
    };
    struct ipc_provider provider = {.name = "P", .keywords = 0x8000000000000001, .level = 4};
    for (unsigned version = 1; version <= 6; version++) {
        struct ipc_session session = {version,   256, IPC_DEFAULT_RUNDOWN, false,
                                      &provider, 1,   .blocking = true};
        struct text payload = {0};
        cr_assert_eq(ipc_append_session(&payload, &session), 0x0201 + version);
        assert_bytes(&payload, payloads[version - 1]);
    }
}

Test(request, arguments_and_event_ids)
{
    struct ipc_provider providers[] = {
        {"P", 0, 5, "k", IPC_ONLY_EVENTS, (uint32_t[]){1, 258}, .event_id_count = 2},
        {"Q", 0, 0, NULL, IPC_EXCEPT_EVENTS, (uint32_t[]){7}, .event_id_count = 1}};
    struct text payload = {0};
    ipc_append_session(&payload,
                       &(struct ipc_session){5, 1, 0, true, providers, .provider_count = 2});
    assert_bytes(&payload, "00000000 01000000 01000000 0000000000000000 01 02000000"
                           "0000000000000000 05000000 02000000 5000 0000 02000000 6b00 0000"
                           "01 02000000 01000000 02010000"
                           "0000000000000000 00000000 02000000 5100 0000 00000000"
                           "00 01000000 07000000");
}

Test(request, a_user_events_session_has_tracepoints_and_no_buffer)
{
    struct ipc_tracepoint_set set = {"s", (uint32_t[]){1, 258}, 2};
    struct ipc_provider providers[] = {{.name = "P", .tracepoint = "d"},
                                       {.name = IPC_CALLS_PROVIDER},
                                       {.name = "Q", .sets = &set, .set_count = 1}};
    struct ipc_session session = {.version = 5,
                                  .rundown_keywords = 8,
                                  .providers = providers,
                                  .provider_count = 3,
                                  .user_events = true};
    struct text payload = {0};
    cr_assert_eq(ipc_append_session(&payload, &session), 0x0206);
    assert_bytes(&payload, "01000000 0800000000000000 02000000"
                           "0000000000000000 00000000 02000000 5000 0000 00000000 00 00000000"
                           "02000000 6400 0000 00000000"
                           "0000000000000000 00000000 02000000 5100 0000 00000000 00 00000000"
                           "00000000 01000000 02000000 7300 0000 02000000 01000000 02010000");
}

Test(request, the_oldest_command_that_can_carry_a_session)
{
    struct ipc_provider provider = {.name = "P"};
    struct ipc_session session = {0, 1, IPC_DEFAULT_RUNDOWN, true, &provider, .provider_count = 1};
    cr_assert_eq(ipc_session_least_version(&session), 1);
    session.rundown_keywords = 0;
    cr_assert_eq(ipc_session_least_version(&session), 2);
    session.stacks = false;
    cr_assert_eq(ipc_session_least_version(&session), 3);
    session.rundown_keywords = 0x108;
    cr_assert_eq(ipc_session_least_version(&session), 4);
    provider.filter = IPC_EXCEPT_EVENTS;
    cr_assert_eq(ipc_session_least_version(&session), 5);
    session.blocking = true;
    cr_assert_eq(ipc_session_least_version(&session), 6);
}

Test(request, the_size_must_fit_sixteen_bits)
{
    struct text payload = {0};
    struct text message = {0};
    struct error error;
    text_format(&payload, "%*s", UINT16_MAX - IPC_HEADER_SIZE, "");
    cr_assert(ipc_append_message(&message, IPC_PROCESS_INFO, &payload, &error));
    cr_assert_arr_eq(message.bytes + IPC_MAGIC_SIZE, "\xff\xff", 2);
    text_append_char(&payload, ' ');
    cr_assert_not(ipc_append_message(&message, IPC_PROCESS_INFO, &payload, &error));
    cr_assert_str_eq(error.message, "the request has 65536 bytes, and the protocol allows 65535");
    text_free(&payload);
    text_free(&message);
}
