#include "ipc/request.h"
#include "ipc/test_source.h"
#include "nettrace/test_writer.h"

#include <criterion/criterion.h>
#include <string.h>

TestSuite(reply, .timeout = 120);

#define COOKIE "01020304-0506-0708-090a-0b0c0d0e0f10"

enum {
    ID_OK = 0,
    ID_ERROR = 0xff
};

static struct text framed(int id, struct text payload)
{
    return packed("r1 2 11 2 b", "DOTNET_IPC_V1", 0, 20 + (int)payload.length, 0xff, id, 0,
                  payload);
}

static struct text string(const char *ascii)
{
    return packed("4w", (int)strlen(ascii) + 1, ascii);
}

static struct text cookie(void)
{
    return packed("88", U64(0x0708050601020304), U64(0x100f0e0d0c0b0a09));
}

// "KEY=VALUE " for each key and the number of bytes not read, or the error. Frees the bytes.
static const char *read_reply(uint16_t command, struct text bytes)
{
    static struct error outcome;
    struct ipc_bytes memory = {bytes.bytes, bytes.length};
    struct ipc_source source = ipc_source_of_bytes(&memory);
    struct record reply = {0};
    if (ipc_read_reply(&source, command, &reply, &outcome)) {
        error_set(&outcome, "unread=%zu", memory.left);
        for (size_t i = 0; i < reply.entries.count; i++)
            error_set(&outcome, "%s %s=%s", outcome.message, reply.entries.items[i].key,
                      reply.entries.items[i].value);
    }
    record_free(&reply);
    text_free(&bytes);
    return outcome.message;
}

#define assert_reply(command, bytes, wanted)                                                       \
    do {                                                                                           \
        const char *actual = read_reply(command, bytes);                                           \
        cr_assert_str_eq(actual, wanted);                                                          \
    } while (0)

Test(reply, the_trace_after_a_session_id_is_left_unread)
{
    assert_reply(IPC_COLLECT_TRACING_6,
                 packed("br", framed(ID_OK, packed("8", UINT64_MAX)), "Nettrace"),
                 "unread=8 status=OK size=8 id=18446744073709551615 left-over=0");
}

Test(reply, other_commands_have_an_optional_result)
{
    assert_reply(IPC_RESUME_RUNTIME, framed(ID_OK, packed("")),
                 "unread=0 status=OK size=0 left-over=0");
    assert_reply(IPC_RESUME_RUNTIME, framed(ID_OK, packed("42", 5, 0)),
                 "unread=0 status=OK size=6 result=5 left-over=2");
}

Test(reply, the_third_dump_command_says_why_it_failed)
{
    assert_reply(IPC_CREATE_CORE_DUMP_3, framed(ID_ERROR, packed("4b", 0x80004005, string("no"))),
                 "unread=0 status=FAIL size=14 message=no left-over=0");
}

Test(reply, error_codes_and_silence_are_replies_too)
{
    assert_reply(IPC_STOP_TRACING, framed(ID_ERROR, packed("4", 0x80131384)),
                 "unread=0 status=BAD_ENCODING size=4 left-over=0");
    assert_reply(IPC_PROCESS_INFO, framed(ID_ERROR, packed("4", 0x80131385)),
                 "unread=0 status=UNKNOWN_COMMAND size=4 left-over=0");
    assert_reply(IPC_PROCESS_ENVIRONMENT, framed(ID_ERROR, packed("4", 0x8000ffff)),
                 "unread=0 status=0x8000ffff size=4 left-over=0");
    assert_reply(IPC_PROCESS_INFO, packed(""), "unread=0 status=closed");
}

static struct text process_info_3(void)
{
    return packed("4 8 b bbb 4 bb", 1, U64(42), cookie(), string("app x"), string("Linux"),
                  string("x64"), 0, string("9.0.1"), string("linux-x64"));
}

Test(reply, process_info)
{
    assert_reply(IPC_PROCESS_INFO_3, framed(ID_OK, process_info_3()),
                 "unread=0 status=OK size=116 version=1 pid=42 cookie=" COOKIE
                 " command-line=app x os=Linux arch=x64 entry-assembly= runtime-version=9.0.1"
                 " runtime-id=linux-x64 left-over=0");
    assert_reply(IPC_PROCESS_INFO, framed(ID_OK, packed("8 b 444", U64(42), cookie(), 0, 0, 0)),
                 "unread=0 status=OK size=36 pid=42 cookie=" COOKIE
                 " command-line= os= arch= left-over=0");
}

Test(reply, only_a_later_process_info_3_may_have_more_fields)
{
    assert_holds(read_reply(IPC_PROCESS_INFO_3, framed(ID_OK, packed("b4", process_info_3(), 7))),
                 "left-over=4");
    struct text later = packed("b4", process_info_3(), 7);
    later.bytes[0] = 2;
    assert_holds(read_reply(IPC_PROCESS_INFO_3, framed(ID_OK, later)), "linux-x64 left-over=0");
}

Test(reply, a_cut_at_any_byte_is_refused)
{
    for (size_t size = 1; size < 20 + 116; size++) {
        struct text stream = framed(ID_OK, process_info_3());
        text_truncate(&stream, size);
        const char *outcome = read_reply(IPC_PROCESS_INFO_3, stream);
        assert_holds(outcome, size < 20 ? "inside its header" : "payload ends after");
    }
    for (size_t size = 0; size < 116; size++) {
        struct text payload = process_info_3();
        text_truncate(&payload, size);
        const char *outcome = read_reply(IPC_PROCESS_INFO_3, framed(ID_OK, payload));
        assert_holds(outcome, "is cut short");
    }
}

Test(reply, malformed_headers_and_strings)
{
    assert_reply(IPC_RESUME_RUNTIME, packed("r1 2 11 2", "DOTNET_IPC_V2", 0, 20, 0xff, 0, 0),
                 "the reply does not begin with DOTNET_IPC_V1");
    assert_reply(IPC_RESUME_RUNTIME, packed("r1 2 11 2", "DOTNET_IPC_V1", 0, 19, 0xff, 0, 0),
                 "the reply gives its size as 19, less than its header");
    assert_reply(IPC_RESUME_RUNTIME, framed(1, packed("")),
                 "the reply's command is 0xff01, neither OK nor an error");
    assert_reply(IPC_PROCESS_INFO,
                 framed(ID_OK, packed("8 b 4 4", U64(1), cookie(), 0x80000001, 0)),
                 "the reply's field 'command-line' is cut short or has no terminator");
    assert_reply(IPC_PROCESS_INFO,
                 framed(ID_OK, packed("8 b 4 42 4", U64(1), cookie(), 0, 1, 'x', 0)),
                 "the reply's field 'os' is cut short or has no terminator");
}

static struct text environment(uint32_t promised, struct text block)
{
    return packed("bb", framed(ID_OK, packed("42", promised, 0)), block);
}

Test(reply, the_environment_follows_its_reply)
{
    assert_reply(IPC_PROCESS_ENVIRONMENT,
                 environment(28, packed("4bb", 2, string("A=b=c"), string("B"))),
                 "unread=0 status=OK size=6 left-over=0 count=2 env.A=b=c env.B=");
    assert_reply(IPC_PROCESS_ENVIRONMENT, environment(100, packed("4", 0)),
                 "the environment ends after 4 of its 100 bytes");
    assert_reply(IPC_PROCESS_ENVIRONMENT, environment(UINT32_MAX, packed("")),
                 "the reply promises an environment of 4294967295 bytes");
    assert_reply(IPC_PROCESS_ENVIRONMENT, environment(4, packed("4", UINT32_MAX)),
                 "the reply's field 'env' is cut short or has no terminator");
}

Test(reply, advertisements)
{
    struct text bytes = packed("r1 b 8 2", "ADVR_V1", 0, cookie(), U64(42), 0);
    struct ipc_bytes memory = {bytes.bytes, bytes.length};
    struct ipc_source source = ipc_source_of_bytes(&memory);
    struct record record = {0};
    struct error error;
    cr_assert(ipc_read_advertisement(&source, &record, &error));
    cr_assert_str_eq(record_get(&record, "cookie"), COOKIE);
    cr_assert_str_eq(record_get(&record, "pid"), "42");
    memory = (struct ipc_bytes){bytes.bytes, bytes.length - 1};
    cr_assert_not(ipc_read_advertisement(&source, &record, &error));
    cr_assert_str_eq(error.message, "the advertisement ends after 33 of its 34 bytes");
    bytes.bytes[6] = '2';
    memory = (struct ipc_bytes){bytes.bytes, bytes.length};
    cr_assert_not(ipc_read_advertisement(&source, &record, &error));
    cr_assert_str_eq(error.message, "the advertisement does not begin with ADVR_V1");
    record_free(&record);
    text_free(&bytes);
}
