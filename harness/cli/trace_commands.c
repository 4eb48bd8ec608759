#include "base/number.h"
#include "cli/arguments.h"
#include "doctor/semantic_check.h"
#include "live/live_check.h"
#include "manifest/manifest.h"
#include "platform/system.h"
#include "trace/tools.h"

#include <math.h>
#include <string.h>

#define MANIFEST_OPTION                                                                            \
    {                                                                                              \
        "manifest", "FILE", "decode events by this ETW manifest, such as ClrEtwAll.man", true      \
    }

#define JOBS_OPTION                                                                                \
    {                                                                                              \
        "jobs", "N", "the most threads to read with; the default is the cores", false              \
    }

static bool read_time(const struct arguments *arguments, const char *name, double *milliseconds,
                      struct error *error)
{
    const char *value = arguments_value(arguments, name);
    return !value || number_parse_real(value, milliseconds) ||
           FAIL(error, "--%s takes a number of milliseconds, not '%s'", name, value);
}

static bool read_filter(struct nettrace_filter *filter, const struct arguments *arguments,
                        struct error *error)
{
    filter->providers = arguments_values(arguments, "provider");
    filter->events = arguments_values(arguments, "event");
    filter->from_ms = -INFINITY;
    filter->to_ms = INFINITY;
    const string_array *threads = arguments_values(arguments, "thread");
    for (size_t i = 0; i < threads->count; i++) {
        uint64_t thread;
        if (!number_parse_unsigned(threads->items[i], &thread))
            return FAIL(error, "--thread takes a thread id, not '%s'", threads->items[i]);
        if (!ARRAY_PUSH(&filter->threads, thread))
            return FAIL_MEMORY(error);
    }
    if (!read_time(arguments, "from", &filter->from_ms, error) ||
        !read_time(arguments, "to", &filter->to_ms, error))
        return false;
    return filter->from_ms <= filter->to_ms || FAIL(error, "--from is later than --to");
}

static bool expect_one_standard_input(const string_array *traces, const string_array *manifests,
                                      struct error *error)
{
    size_t count = 0;
    for (size_t i = 0; i < traces->count + manifests->count; i++)
        count += strcmp(i < traces->count ? traces->items[i] : manifests->items[i - traces->count],
                        "-") == 0;
    return count <= 1 || FAIL(error, "only one of the %s can be standard input",
                              manifests->count > 0 ? "files" : "traces");
}

static const enum exit_status statuses[] = {
    [TRACE_CLEAN] = EXIT_AS_EXPECTED,
    [TRACE_HAS_PROBLEMS] = EXIT_UNEXPECTED,
    [TRACE_UNUSABLE] = EXIT_BAD_INPUT,
};

static bool load_catalogue(struct trace_request *request, struct error *error)
{
    bool is_loaded = catalogue_load(&request->catalogue, error);
    for (size_t i = 0; is_loaded && i < request->manifests.count; i++)
        is_loaded =
            manifest_add_to_catalogue(&request->catalogue, request->manifests.items[i], error);
    return is_loaded;
}

static enum exit_status run(trace_tool *tool, const struct arguments *arguments,
                            struct error *error)
{
    const string_array *ignored = arguments_values(arguments, "ignore");
    const string_array *manifests = arguments_values(arguments, "manifest");
    struct trace_request request = {
        .paths = arguments->operands.items,
        .manifests = {manifests->items, manifests->count},
        .as_json = arguments_flag(arguments, "json"),
        .names_stacks = arguments_flag(arguments, "stacks"),
        .as_written = arguments_flag(arguments, "as-written"),
        .ignore = {ignored->items, ignored->count},
        .is_schema_only = arguments_flag(arguments, "schema"),
        .most_lines = 1,
    };
    uint64_t threads = system_core_count();
    bool ready = read_filter(&request.filter, arguments, error) &&
                 arguments_number(arguments, "jobs", 1, 1024, &threads, error) &&
                 arguments_number(arguments, "lines", 1, UINT32_MAX, &request.most_lines, error);
    request.threads = (size_t)threads;
    ready = ready && expect_one_standard_input(&arguments->operands, manifests, error) &&
            load_catalogue(&request, error);
    enum exit_status status = ready ? statuses[tool(&request, error)] : EXIT_BAD_INPUT;
    nettrace_filter_free(&request.filter);
    catalogue_free(&request.catalogue);
    return status;
}

static enum exit_status run_stat(const struct arguments *arguments, struct error *error)
{
    return run(trace_run_stat, arguments, error);
}

const struct command stat_command = {
    .name = "stat",
    .operands = "TRACE",
    .summary = "Count the events in a trace",
    .description = "Prints a NetTrace file's header, how many events it has and how many were "
                   "lost, and a count for each type of event. TRACE may be - for standard input. "
                   "A damaged trace is counted as far as the fault, and the status is 1.",
    .options =
        {
            {"json", NULL, "print one JSON document", false},
            MANIFEST_OPTION,
            JOBS_OPTION,
        },
    .examples =
        {
            {"stat trace.nettrace", "what the trace holds"},
            {"stat --json - < trace.nettrace", "the same for a script, from standard input"},
        },
    .run = run_stat,
};

static enum exit_status run_dump(const struct arguments *arguments, struct error *error)
{
    return run(trace_run_dump, arguments, error);
}

const struct command dump_command = {
    .name = "dump",
    .operands = "TRACE",
    .summary = "Print the events in a trace",
    .description = "Prints one event a line, in time order: milliseconds from the start of the "
                   "trace, the thread, the provider and event, and the fields. TRACE may be - for "
                   "standard input. For a damaged trace it prints every event before the fault, "
                   "then the byte offset and the cause, and the status is 1. If the filters leave "
                   "nothing, the status is 2.",
    .options =
        {
            {"json", NULL, "print JSON Lines", false},
            {"stacks", NULL, "print stacks, with the method names that the trace gives", false},
            {"provider", "NAME", "only this provider; * and ? are wildcards", true},
            {"event", "NAME", "only this event: a name, PROVIDER/NAME, or an id", true},
            {"thread", "ID", "only this thread", true},
            {"from", "MS", "only events at or after this time", false},
            {"to", "MS", "only events at or before this time", false},
            {"as-written", NULL, "keep the order of the file, and do not sort by time", false},
            MANIFEST_OPTION,
            JOBS_OPTION,
        },
    .examples =
        {
            {"dump trace.nettrace --event 'GCSuspend*'", "each suspension"},
            {"dump trace.nettrace --event ThreadSample --stacks --to 50", "the first samples"},
            {"dump --json trace.nettrace", "every field, for jq"},
        },
    .run = run_dump,
};

static bool read_live_request(const struct arguments *arguments, struct live_request *live,
                              struct error *error)
{
    const string_array *providers = arguments_values(arguments, "provider");
    const char *seconds = arguments_value(arguments, "seconds");
    uint64_t process = 0, buffer_mb = 64;
    if (!arguments_number(arguments, "process", 1, INT32_MAX, &process, error) ||
        !arguments_number(arguments, "buffer-mb", 1, 1024, &buffer_mb, error))
        return false;
    *live = (struct live_request){.process = (long)process,
                                  .seconds = process ? 10 : INFINITY,
                                  .providers = {providers->items, providers->count},
                                  .buffer_mb = (uint32_t)buffer_mb,
                                  .save = arguments_value(arguments, "save")};
    if (seconds && (!number_parse_real(seconds, &live->seconds) || live->seconds <= 0))
        return FAIL(error, "--seconds takes a number above 0, not '%s'", seconds);
    if (arguments->operands.count > (process ? 0 : arguments->verbatim_count))
        return FAIL(error, "give only one of a trace, --process PID and -- COMMAND");
    return true;
}

static enum exit_status run_live_check(const struct arguments *arguments, struct error *error)
{
    const string_array *manifests = arguments_values(arguments, "manifest");
    struct trace_request request = {.manifests = {manifests->items, manifests->count},
                                    .as_json = arguments_flag(arguments, "json")};
    struct live_request live;
    enum trace_outcome outcome = TRACE_UNUSABLE;
    bool lacks_verdict = false;
    if (read_live_request(arguments, &live, error) && load_catalogue(&request, error)) {
        live.command = (struct names){arguments->operands.items, arguments->operands.count};
        outcome = live_check_run(&live, &request, &lacks_verdict, error);
    }
    catalogue_free(&request.catalogue);
    return lacks_verdict ? EXIT_NO_VERDICT : statuses[outcome];
}

static bool expect_one_trace(const struct arguments *arguments, struct error *error)
{
    static const char *const live_options[] = {"process", "seconds", "provider", "buffer-mb",
                                               "save"};
    for (size_t i = 0; i < COUNT_OF(live_options); i++) {
        if (arguments_flag(arguments, live_options[i]))
            return FAIL(error, "--%s is for --semantic with --process PID or -- COMMAND",
                        live_options[i]);
    }
    if (arguments->operands.count == 0)
        return FAIL(error, "check needs TRACE, or --semantic with --process PID or -- COMMAND");
    return arguments->operands.count == 1 ||
           FAIL(error, "unexpected argument '%s'; a command comes after --semantic --",
                arguments->operands.items[1]);
}

static enum exit_status run_check(const struct arguments *arguments, struct error *error)
{
    bool is_semantic = arguments_flag(arguments, "semantic");
    if (is_semantic && (arguments_flag(arguments, "process") || arguments->verbatim_count > 0))
        return run_live_check(arguments, error);
    if (!expect_one_trace(arguments, error))
        return EXIT_BAD_INPUT;
    return run(is_semantic ? trace_run_semantic_check : trace_run_check, arguments, error);
}

const struct command check_command = {
    .name = "check",
    .operands = "[TRACE | -- PROGRAM ARGUMENT...]",
    .summary = "Check the invariants of any trace, running process or command",
    .description =
        "Checks framing, the end marker, metadata, stack ids, time order, sequence "
        "numbers and payloads, and gives the byte offset of the first few violations of "
        "each. The status is 1 if there are any. Lost events are counted, and are no "
        "violation. With --manifest, levels, keywords and versions must be as it "
        "declares them, and the status is 2 if it declares none of the trace's events. "
        "TRACE may be - for standard input.\n\n"
        "--semantic also checks what the events mean: that ids refer to something, "
        "starts have their stops, and totals and times add up. It names the runtime, "
        "marks its known defects, which leave the status 0, and says which invariants "
        "do not apply to the trace.\n\n"
        "In place of a trace, --semantic takes a running process, or a command whose first .NET "
        "process is traced from its start. It forces no GC, writes no file and always stops its "
        "session. The status is 1 if the command fails, too.",
    .options =
        {
            {"semantic", NULL, "also check the semantic invariants", false},
            {"process", "PID", "trace this running process", false},
            {"seconds", "S", "for this long: by default 10 for a process, and until a command ends",
             false},
            {"provider", "NAME",
             "also trace this EventSource, as NAME[:KEYWORDS[:LEVEL[:ARGUMENTS]]]", true},
            {"buffer-mb", "N", "the most that the runtime may buffer; the default is 64", false},
            {"save", "FILE", "keep the trace in this new file", false},
            {"json", NULL, "print one JSON document", false},
            MANIFEST_OPTION,
            JOBS_OPTION,
        },
    .examples =
        {
            {"check trace.nettrace", "is this trace well formed?"},
            {"check --semantic trace.nettrace", "does it agree with itself?"},
            {"check --semantic --process 4120 --seconds 30", "is tracing healthy in this service?"},
            {"check --semantic --provider My-Source -- dotnet app.dll", "is my EventSource right?"},
            {"check --manifest ClrEtwAll.man trace.nettrace", "do its payloads fit this manifest?"},
        },
    .run = run_check,
};

static enum exit_status run_diff(const struct arguments *arguments, struct error *error)
{
    return run(trace_run_diff, arguments, error);
}

const struct command diff_command = {
    .name = "diff",
    .operands = "OLD.nettrace NEW.nettrace",
    .summary = "Compare two traces",
    .description = "Lists the event types that appeared or vanished, changed versions and payload "
                   "layouts, and counts that differ. Rare events that one trace lacks are listed "
                   "apart, since that may be chance. Then it shows the first differing event in "
                   "context, after normalising as for a golden trace: times, paths, ids and "
                   "addresses do not count. The status is 1 if the traces differ or are damaged.",
    .options =
        {
            {"json", NULL, "print one JSON document", false},
            {"provider", "NAME", "only this provider; * and ? are wildcards", true},
            {"event", "NAME", "only this event: a name, PROVIDER/NAME, or an id", true},
            {"schema", NULL, "only what could break a tool: no counts or values", false},
            {"ignore", "FIELD",
             "a field's values, or $version, $id, $opcode, $level, $keywords, $activity, $related, "
             "$thread",
             true},
            {"lines", "N", "go on until this many differing events have been shown", false},
            MANIFEST_OPTION,
            JOBS_OPTION,
        },
    .examples =
        {
            {"diff before.nettrace after.nettrace", "what did the change do to the events?"},
            {"diff net8.nettrace net10.nettrace --schema", "what must my profiler handle now?"},
            {"diff a.nettrace b.nettrace --event 'GC*' --ignore Count", "GCs only"},
        },
    .run = run_diff,
};
