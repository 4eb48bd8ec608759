// Faults in the diagnostics commands and their error codes.
#include "host/faults/wire.h"

#include <glob.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_error(const eventpipe_payload *reply, uint32_t code)
{
    return wire_command(reply) == WIRE_ERROR && fault_get_field(reply, WIRE_PAYLOAD, 4) == code;
}

static void make_error(eventpipe_payload *reply, uint32_t code)
{
    fault_set_field(reply, WIRE_COMMAND, 2, WIRE_ERROR);
    reply->size = WIRE_PAYLOAD;
    eventpipe_put_u32(reply, code);
}

static void fail_in_general(eventpipe_payload *reply, unsigned command)
{
    (void)command;
    if (wire_command(reply) == WIRE_ERROR)
        make_error(reply, EVENTPIPE_FAIL);
}

static void hang_up_on_unknown(eventpipe_payload *reply, unsigned command)
{
    (void)command;
    if (is_error(reply, EVENTPIPE_UNKNOWN_COMMAND))
        reply->size = 0;
}

static void swap_process_id(eventpipe_payload *reply, unsigned command)
{
    if (command == WIRE_PROCESS_INFO)
        fault_set_field(reply, WIRE_PAYLOAD, 8, __builtin_bswap64((uint64_t)getpid()));
}

static void omit_layout_version(eventpipe_payload *reply, unsigned command)
{
    if (command != WIRE_PROCESS_INFO_3)
        return;
    reply->size -= 4;
    memmove(reply->bytes + WIRE_PAYLOAD, reply->bytes + WIRE_PAYLOAD + 4,
            reply->size - WIRE_PAYLOAD);
}

static void count_characters(eventpipe_payload *reply, unsigned command)
{
    if (command == WIRE_PROCESS_ENVIRONMENT)
        fault_set_field(reply, WIRE_PAYLOAD, 4, fault_get_field(reply, WIRE_PAYLOAD, 4) / 2);
}

static void refuse_session_zero(eventpipe_payload *reply, unsigned command)
{
    if (command == WIRE_STOP_TRACING && wire_command(reply) == WIRE_OK &&
        fault_get_field(reply, WIRE_PAYLOAD, 8) == 0)
        make_error(reply, EVENTPIPE_INVALID_ARGUMENT);
}

static void repair_magic(eventpipe_payload *request)
{
    memcpy(request->bytes, "DOTNET_IPC_V1", WIRE_SIZE);
}

// The buffer is zeroed, so the missing bytes read as zeros.
static void trust_declared_size(eventpipe_payload *request)
{
    size_t declared = (size_t)fault_get_field(request, WIRE_SIZE, 2);
    if (request->size >= WIRE_PAYLOAD && declared > request->size)
        request->size = declared;
}

static void round_buffer_up(eventpipe_payload *request)
{
    size_t at = wire_buffer_size_at(request);
    if (at && fault_get_field(request, at, 4) == 0)
        fault_set_field(request, at, 4, 1);
}

static void clamp_level(eventpipe_payload *request, const wire_provider *provider)
{
    if (fault_get_field(request, provider->level, 4) > 5)
        fault_set_field(request, provider->level, 4, 5);
}

static void forget_newest_collect(eventpipe_payload *request)
{
    if (wire_command(request) == WIRE_COLLECT_TRACING_5)
        request->bytes[WIRE_COMMAND + 1] = 0x7F;
}

static void narrow_variable(eventpipe_payload *request)
{
    if (wire_command(request) != WIRE_SET_VARIABLE)
        return;
    for (size_t high = WIRE_PAYLOAD + 1; high < request->size; high += 2)
        request->bytes[high] = 0;
}

static void open_socket_to_all(void)
{
    const char *folder = getenv("TMPDIR");
    char pattern[PATH_MAX];
    snprintf(pattern, sizeof pattern, "%s/dotnet-diagnostic-%ld-*-socket", folder ? folder : "/tmp",
             (long)getpid());
    glob_t found;
    if (glob(pattern, 0, NULL, &found) == 0)
        chmod(found.gl_pathv[0], 0755);
    globfree(&found);
}

WIRE_FAULT(one_error_code, .reply = fail_in_general)
WIRE_FAULT(unknown_command_unanswered, .reply = hang_up_on_unknown)
WIRE_FAULT(big_endian_process_id, .reply = swap_process_id)
WIRE_FAULT(process_info_3_unversioned, .reply = omit_layout_version)
WIRE_FAULT(environment_size_in_characters, .reply = count_characters)
WIRE_FAULT(unknown_session_refused, .reply = refuse_session_zero)
WIRE_FAULT(magic_unchecked, .request = repair_magic)
WIRE_FAULT(short_message_accepted, .request = trust_declared_size)
WIRE_FAULT(zero_buffer_accepted, .request = round_buffer_up)
WIRE_FAULT(level_unchecked, .provider = clamp_level)
WIRE_FAULT(no_collect_tracing_5, .request = forget_newest_collect)
WIRE_FAULT(variables_as_latin1, .request = narrow_variable)

const fault command_faults[] = {
    {"one-error-code", "every refusal is FAIL", .edit_options = one_error_code},
    {"unknown-command-unanswered", "an unknown command only closes the connection",
     .edit_options = unknown_command_unanswered},
    {"big-endian-process-id", "ProcessInfo has the process id in big-endian order",
     .edit_options = big_endian_process_id},
    {"process-info-3-unversioned", "ProcessInfo3 lacks its leading version",
     .edit_options = process_info_3_unversioned},
    {"environment-size-in-characters", "ProcessEnvironment announces characters, not bytes",
     .edit_options = environment_size_in_characters},
    {"unknown-session-refused", "StopTracing fails for session 0",
     .edit_options = unknown_session_refused},
    {"magic-unchecked", "a request's magic is not looked at", .edit_options = magic_unchecked},
    {"short-message-accepted", "a request that ends early is carried out",
     .edit_options = short_message_accepted},
    {"zero-buffer-accepted", "a buffer size of 0 is taken for 1 MB",
     .edit_options = zero_buffer_accepted},
    {"level-unchecked", "a level above 5 is accepted", .edit_options = level_unchecked},
    {"no-collect-tracing-5", "CollectTracing5 is unknown", .edit_options = no_collect_tracing_5},
    {"variables-as-latin1", "SetEnvironmentVariable keeps only each character's low byte",
     .edit_options = variables_as_latin1},
    {"socket-mode-from-umask", "the default socket has mode 0755",
     .after_start = open_socket_to_all},
    {0},
};
