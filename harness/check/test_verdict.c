#include "check/test_verdict.h"

#include "base/file.h"
#include "trace/test_trace.h"

#include <stdlib.h>

enum {
    MARK = 4,
    METHOD,
    MOST_THREADS = 8
};

struct trace_builder {
    struct test_writer writer;
    uint32_t sequences[MOST_THREADS];
    uint64_t now_us;
};

static const char *const event_names[] = {[1] = "Start", "Stop", "Tick", [MARK] = "Mark"};

static const char *find_value(const char *event, const char *key)
{
    const char *found = strstr(event, arena_format(&test_arena, " %s=", key));
    return found ? strchr(found, '=') + 1 : NULL;
}

static double number_of(const char *event, const char *key, double otherwise)
{
    const char *value = find_value(event, key);
    return value ? strtod(value, NULL) : otherwise;
}

static void write_spelled(struct trace_builder *trace_builder, const char *event)
{
    uint32_t id = MARK;
    while (id > 0 && !text_starts_with(event, event_names[id]))
        id--;
    cr_assert_gt(id, 0, "%s", event);
    const char *text = find_value(event, "s");
    text = text ? arena_copy(&test_arena, text, strcspn(text, " ")) : "";
    uint64_t thread = number_of(event, "thread", 1);
    trace_builder->sequences[thread] += number_of(event, "lost", 0);
    for (int left = number_of(event, "times", 1); left > 0; left--) {
        trace_builder->now_us += (int64_t)(number_of(event, "gap", 1) * 1000);
        write_event(&trace_builder->writer,
                    (struct test_event){
                        id, ++trace_builder->sequences[thread], thread, 0,
                        number_of(event, "stack", 0), trace_builder->now_us,
                        number_of(event, "activity", 0), number_of(event, "related", 0),
                        .payload = id == MARK ? packed("w", text)
                                              : packed("4w", (int)number_of(event, "n", 0), text)});
    }
}

static void write_method(struct trace_builder *trace_builder, uint64_t address, const char *name)
{
    struct text method =
        packed("888 444 www 2", address, U64(8), address, 0x100, 0, 9, "A", name, "", 0);
    write_event(&trace_builder->writer,
                (struct test_event){METHOD, ++trace_builder->sequences[1], 1,
                                    .timestamp = trace_builder->now_us, .payload = method});
}

static void write_spelled_trace(const char *events, bool has_end, const char *path)
{
    struct trace_builder trace_builder = {.now_us = 1000};
    struct test_writer *writer = &trace_builder.writer;
    write_header(writer, 8);
    for (int id = 1; id < MARK; id++)
        write_metadata(writer, id, "T", id, event_names[id], 0,
                       packed("4 4w 4w", 2, 9, "n", 18, "s"));
    write_metadata(writer, MARK, MARKER_PROVIDER, 1, "Mark", 0, packed("4 4w", 1, 18, "name"));
    write_metadata(writer, METHOD, "Microsoft-Windows-DotNETRuntimeRundown", 144, "", 1,
                   packed("4", 0));
    write_block(writer, STACK_BLOCK,
                packed("44 488 48", 1, 2, 16, U64(0x1010), U64(0x2010), 8, U64(0x2010)));
    char *rest = arena_copy(&test_arena, events, strlen(events));
    while (rest && *rest) {
        const char *event = strsep(&rest, ";");
        write_spelled(&trace_builder, event + strspn(event, " "));
    }
    if (strstr(events, "stack=")) {
        write_method(&trace_builder, 0x1000, "Inner");
        write_method(&trace_builder, 0x2000, "Outer");
    }
    write_end(writer);
    text_truncate(&writer->bytes, writer->bytes.length - !has_end);
    struct error error;
    cr_assert(file_write_atomically(path, writer->bytes.bytes, writer->bytes.length, &error));
    text_free(&writer->bytes);
}

void test_recording(struct trial trial, struct setting setting, struct recording *recording)
{
    char *folder = arena_format(&test_arena, "%s/epconform-test-XXXXXX", fs_temporary_folder());
    cr_assert(mkdtemp(folder));
    struct recorded_trace trace = {.path = arena_format(&test_arena, "%s/trace", folder),
                                   .spans_steps = strstr(trial.events, "steps.begin")};
    *recording = (struct recording){
        .test_case = test_only_case(arena_format(
            &test_arena, "expect: [{%s}]\nsession: {%s}\nsteps: [{gc: {}, as: work}]",
            trial.check ? trial.check : "absent: {of: ProcessInfo, where: {CommandLine: a}}",
            setting.session ? setting.session : "providers: T")),
        .wake_delays = setting.wake_delays,
        .folder = folder};
    // A test of one check is not about the invariants.
    static const char *invariants[] = {"loss", "filter", "end-marker", "time-order"};
    if (trial.check)
        recording->test_case->sessions->tolerated =
            (struct names){invariants, COUNT_OF(invariants)};
    write_spelled_trace(trial.events, !setting.has_no_end, trace.path);
    text_append(&recording->exit_info.status, "0");
    record_set(&recording->variables, "thread", "1");
    cr_assert(ARRAY_PUSH(&recording->traces, trace));
}

const struct result *test_result(struct trial trial, struct setting setting)
{
    static struct result result;
    struct recording recording;
    result_free(&result);
    test_recording(trial, setting, &recording);
    judge_recording(&recording,
                    &(struct judge_options){test_definitions(), &(struct names){0},
                                            .is_slow_machine = setting.is_slow_machine},
                    &result);
    recording_free(&recording);
    return &result;
}

void assert_trial(struct trial trial, struct setting setting)
{
    const struct result *result = test_result(trial, setting);
    const struct failure *failure = result->failures.items;
    const char *verdict = outcome_names[result->outcome];
    if (failure)
        verdict = arena_format(&test_arena, "%s: %s: %s", verdict, failure->check, failure->actual);
    else if (result->reason)
        verdict = arena_format(&test_arena, "%s: %s", verdict, result->reason);
    cr_expect(text_starts_with(verdict, trial.verdict), "%s\non %s\ngives: %s\nnot:   %s",
              trial.check ? trial.check : "the invariants", trial.events, verdict, trial.verdict);
}

void assert_trials_of(const struct trial *trials, size_t count, struct setting setting)
{
    for (size_t i = 0; i < count; i++)
        assert_trial(trials[i], setting);
}
