// Faults in filters, buffers and the trace's stream.
#include "host/faults/wire.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

enum {
    TRACE_FIELDS = 53, // the Trace object's, from the start of the stream
    BLOCK_TYPE = 15,
    SEQUENCE_POINT_SIZE = 23, // after "SPBlock" and its end tag
    SEQUENCE_POINT_HEADER = 12,
    FEWER_SESSIONS = 32,
};

static void pass_every_level(eventpipe_payload *request, const wire_provider *provider)
{
    fault_set_field(request, provider->level, 4, 5);
}

static void pass_lower_levels_only(eventpipe_payload *request, const wire_provider *provider)
{
    if (request->bytes[provider->level] > 1)
        request->bytes[provider->level]--;
}

static void pass_every_keyword(eventpipe_payload *request, const wire_provider *provider)
{
    fault_set_field(request, provider->keywords, 8, UINT64_MAX);
}

static void drop_high_keywords(eventpipe_payload *request, const wire_provider *provider)
{
    fault_set_field(request, provider->keywords + 4, 4, 0);
}

static void pass_every_id(eventpipe_payload *request, const wire_provider *provider)
{
    if (!provider->id_filter)
        return;
    size_t count = (size_t)fault_get_field(request, provider->id_filter + 1, 4);
    request->bytes[provider->id_filter] = false;
    memset(request->bytes + provider->id_filter + 5, 0xFF, 4 * count);
}

static void fold_provider_case(eventpipe_payload *request, const wire_provider *provider)
{
    EVENTPIPE_PAYLOAD(lower, 32);
    eventpipe_put_string(&lower, "epconform-agent");
    if (provider->name && provider->name + lower.size <= request->size &&
        memcmp(request->bytes + provider->name, lower.bytes, lower.size) == 0)
        eventpipe_put_string(&(eventpipe_payload){request->bytes, request->size, provider->name},
                             "EpConform-Agent");
}

static void drop_arguments(eventpipe_payload *request, const wire_provider *provider)
{
    if (provider->arguments)
        fault_set_field(request, provider->arguments, 2, 0);
}

static void set_buffer_size(eventpipe_payload *request, uint32_t megabytes)
{
    size_t at = wire_buffer_size_at(request);
    if (at && fault_get_field(request, at, 4) != 0)
        fault_set_field(request, at, 4, megabytes);
}

static void use_huge_buffer(eventpipe_payload *request)
{
    set_buffer_size(request, 1024);
}

static void use_tiny_buffer(eventpipe_payload *request)
{
    set_buffer_size(request, 1);
}

static void always_walk_stacks(eventpipe_payload *request)
{
    size_t at = wire_buffer_size_at(request);
    unsigned version = wire_command(request) - WIRE_COLLECT_TRACING + 1;
    if (at && version >= 3)
        request->bytes[at + (version == 3 ? 9 : 16)] = true;
}

static void allow_fewer_sessions(eventpipe_payload *request)
{
    static atomic_int started;
    if (wire_buffer_size_at(request) && ++started > FEWER_SESSIONS)
        set_buffer_size(request, 0);
}

// The buffering mode ends the request.
static void always_drop(eventpipe_payload *request)
{
    if (wire_command(request) == WIRE_COLLECT_TRACING_6)
        fault_set_field(request, request->size - 4, 4, 0);
}

static void stop_everything(eventpipe_payload *request)
{
    if (wire_command(request) != WIRE_STOP_TRACING)
        return;
    for (uint64_t id = 1; id <= EVENTPIPE_MAX_SESSIONS; id++)
        eventpipe_session_stop(id);
}

static void reverse(uint8_t *bytes, size_t size)
{
    for (size_t i = 0; i < size / 2; i++) {
        uint8_t kept = bytes[i];
        bytes[i] = bytes[size - 1 - i];
        bytes[size - 1 - i] = kept;
    }
}

// No reader gets past this header, so the blocks can stay as they are.
static void swap_header(eventpipe_payload *piece)
{
    static const uint8_t counts_at[] = {8, 35, 39, 43};
    static const uint8_t field_sizes[] = {2, 2, 2, 2, 2, 2, 2, 2, 8, 8, 4, 4, 4, 4};
    if (piece->bytes[0] != 'N')
        return;
    for (size_t i = 0; i < sizeof counts_at; i++)
        reverse(piece->bytes + counts_at[i], 4);
    for (size_t i = 0, at = TRACE_FIELDS; i < sizeof field_sizes; at += field_sizes[i++])
        reverse(piece->bytes + at, field_sizes[i]);
}

static void blank_sequence_numbers(eventpipe_payload *piece)
{
    if (piece->size < SEQUENCE_POINT_SIZE || memcmp(piece->bytes + BLOCK_TYPE, "SPBlock", 7) != 0)
        return;
    size_t threads = (size_t)fault_get_field(piece, SEQUENCE_POINT_SIZE, 4) - SEQUENCE_POINT_HEADER;
    memset(piece->bytes + piece->size - 1 - threads, 0, threads);
}

// 0xFFFFFFFF and 0, each in five bytes.
static void report_processor_zero(eventpipe_payload *piece)
{
    for (uint8_t *at; (at = memmem(piece->bytes, piece->size, "\xFF\xFF\xFF\xFF\x0F", 5));)
        memcpy(at, (uint8_t[]){0x80, 0x80, 0x80, 0x80, 0}, 5);
}

static void omit_end_marker(eventpipe_payload *piece)
{
    if (piece->size == 1)
        piece->size = 0;
}

static void hang_at_end_marker(eventpipe_payload *piece)
{
    while (piece->size == 1)
        pause();
}

static ssize_t write_or_die(eventpipe_channel channel, int descriptor, const void *bytes,
                            size_t size)
{
    if (wire_send(descriptor, bytes, size))
        return (ssize_t)size;
    // The library's threads block the signal, so it has to go to the process.
    if (channel == EVENTPIPE_CHANNEL_TRACE && signal(SIGPIPE, SIG_DFL) != SIG_ERR)
        kill(getpid(), SIGPIPE);
    return -1;
}

static void leave_sigpipe_on(eventpipe_options *options)
{
    options->system.write = write_or_die;
}

static ssize_t write_under_one_lock(eventpipe_channel channel, int descriptor, const void *bytes,
                                    size_t size)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    (void)channel;
    pthread_mutex_lock(&lock);
    bool sent = wire_send(descriptor, bytes, size);
    pthread_mutex_unlock(&lock);
    return sent ? (ssize_t)size : -1;
}

static void share_one_lock(eventpipe_options *options)
{
    options->system.write = write_under_one_lock;
}

// Buffers the first trace, as a stdio stream would that nobody flushes.
static ssize_t write_through_stdio(eventpipe_channel channel, int descriptor, const void *bytes,
                                   size_t size)
{
    static uint8_t held[1 << 20];
    static size_t held_size;
    static atomic_int holder = -1;
    int nobody = -1;
    if (channel == EVENTPIPE_CHANNEL_TRACE)
        atomic_compare_exchange_strong(&holder, &nobody, descriptor);
    if (channel == EVENTPIPE_CHANNEL_TRACE && holder == descriptor) {
        if (size > 1 && size <= sizeof held - held_size) {
            memcpy(held + held_size, bytes, size);
            held_size += size;
            return (ssize_t)size;
        }
        (void)wire_send(descriptor, held, held_size);
        held_size = 0;
    }
    return wire_send(descriptor, bytes, size) ? (ssize_t)size : -1;
}

static void never_flush(eventpipe_options *options)
{
    options->system.write = write_through_stdio;
}

static unsigned drop_at_buffer_ends(eventpipe_payload *payload)
{
    return fault_get_field(payload, 0, 4) % 3000 != 2999;
}

static void use_lowercase_os_name(eventpipe_options *options)
{
    options->operating_system = "linux";
}

static bool tell_last_end_only(eventpipe_provider_change *change)
{
    return change->starting || !change->enabled;
}

static bool keep_widest_filter(eventpipe_provider_change *change)
{
    static _Atomic uint64_t keywords;
    static _Atomic uint32_t level;
    if (tell_last_end_only(change)) {
        keywords = change->keywords;
        level = change->level;
    }
    change->keywords = keywords;
    change->level = level;
    return true;
}

// From outside, providers that come on after the reply look like this.
static atomic_bool is_enabling;

static void note_enabling(eventpipe_payload *request)
{
    is_enabling = wire_buffer_size_at(request) != 0;
}

static unsigned drop_while_enabling(eventpipe_payload *payload)
{
    (void)payload;
    return !is_enabling;
}

WIRE_FAULT(enable_after_reply, .request = note_enabling)
WIRE_FAULT(level_ignored, .provider = pass_every_level)
WIRE_FAULT(level_exclusive, .provider = pass_lower_levels_only)
WIRE_FAULT(keywords_ignored, .provider = pass_every_keyword)
WIRE_FAULT(keywords_in_32_bits, .provider = drop_high_keywords)
WIRE_FAULT(event_ids_ignored, .provider = pass_every_id)
WIRE_FAULT(provider_case_ignored, .provider = fold_provider_case)
WIRE_FAULT(arguments_dropped, .provider = drop_arguments)
WIRE_FAULT(budget_ignored, .request = use_huge_buffer)
WIRE_FAULT(budget_always_1mb, .request = use_tiny_buffer)
WIRE_FAULT(stacks_flag_ignored, .request = always_walk_stacks)
WIRE_FAULT(only_32_sessions, .request = allow_fewer_sessions)
WIRE_FAULT(blocking_ignored, .request = always_drop)
WIRE_FAULT(processor_zero, .trace = report_processor_zero)
WIRE_FAULT(stop_stops_all, .request = stop_everything)
WIRE_FAULT(big_endian_trace, .trace = swap_header)
WIRE_FAULT(uncounted_loss, .trace = blank_sequence_numbers)
WIRE_FAULT(no_end_marker, .trace = omit_end_marker)
WIRE_FAULT(hang_at_stop, .trace = hang_at_end_marker)

const fault session_faults[] = {
    {"level-ignored", "a session gets events of every level", .edit_options = level_ignored},
    {"level-exclusive", "events of the session's own level are left out",
     .edit_options = level_exclusive},
    {"keywords-ignored", "a session gets events of every keyword",
     .edit_options = keywords_ignored},
    {"keywords-in-32-bits", "a session's keywords lose their upper half",
     .edit_options = keywords_in_32_bits},
    {"event-ids-ignored", "CollectTracing5's lists of event ids have no effect",
     .edit_options = event_ids_ignored},
    {"provider-case-ignored", "provider names match in any case",
     .edit_options = provider_case_ignored},
    {"arguments-dropped", "providers get no arguments", .edit_options = arguments_dropped},
    {"budget-ignored", "buffers grow past the size that was asked for",
     .edit_options = budget_ignored},
    {"budget-always-1mb", "every session gets 1 MB of buffers", .edit_options = budget_always_1mb},
    {"stacks-flag-ignored", "events carry stacks though the session declined them",
     .edit_options = stacks_flag_ignored},
    {"only-32-sessions", "the 33rd session is refused", .edit_options = only_32_sessions},
    {"blocking-ignored", "CollectTracing6 takes every buffering mode for 0",
     .edit_options = blocking_ignored},
    {"processor-zero", "an unknown processor is given as number 0", .edit_options = processor_zero},
    {"stop-stops-all", "StopTracing ends every session", .edit_options = stop_stops_all},
    {"big-endian-trace", "the trace's header is in big-endian order",
     .edit_options = big_endian_trace},
    {"uncounted-loss", "sequence points give no sequence numbers, so a last loss is unseen",
     .edit_options = uncounted_loss},
    {"no-end-marker", "a trace lacks its last byte", .edit_options = no_end_marker},
    {"hang-at-stop", "a session never finishes stopping", .edit_options = hang_at_stop},
    {"sigpipe-kills", "a client that vanishes kills the process", .edit_options = leave_sigpipe_on},
    {"one-lock-for-all-streams", "a client that does not read holds up every other",
     .edit_options = share_one_lock},
    {"stream-not-flushed", "a trace is sent only after each megabyte, and at its end",
     .edit_options = never_flush},
    {"silent-drop", "now and then an event is dropped before it gets a sequence number",
     .provider = "EpConform-Agent", .event_id = 1, .edit_payload = drop_at_buffer_ends},
    {"answers-before-enabling", "providers come on only after CollectTracing is answered",
     .edit_options = enable_after_reply, .provider = "EpConform-Agent", .event_id = 1,
     .edit_payload = drop_while_enabling},
    {"lowercase-operating-system", "the OS has a name that the protocol does not list",
     .edit_options = use_lowercase_os_name},
    {"no-disable-callback", "a provider is told only of its last session's end",
     .provider = "EpConform-Agent", .edit_change = tell_last_end_only},
    {"filter-never-narrows", "a provider keeps the filter of an ended session",
     .provider = "EpConform-Agent", .edit_change = keep_widest_filter},
    {"late-provider-stays-off", "a new provider misses the running sessions",
     .provider = "EpConform-Late", .registers_as = "EpConform-Other"},
    {0},
};
