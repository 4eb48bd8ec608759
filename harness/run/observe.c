#include "run/observe.h"

#include "base/number.h"
#include "behaviour/summary.h"
#include "run/secrets.h"
#include "trace/input.h"

#include <stdlib.h>
#include <string.h>

enum {
    SHORTEST_MASK = 4, // anything shorter turns up in other text
    MOST_TRACES_OF_A_SESSION = 2,
};

static void add_mask(struct record *masks, const char *text, const char *replacement)
{
    if (text && strlen(text) >= SHORTEST_MASK)
        record_set(masks, text, replacement);
}

// What says where the build is, which one it is, or which run this is.
static void list_masks(const struct recording *recording, const struct target *target,
                       const struct record *hello, struct record *masks)
{
    string_array secrets = {0};
    masks->failed |= !secrets_list(&secrets);
    for (size_t i = 0; i < secrets.count; i++)
        add_mask(masks, secrets.items[i], SECRETS_MASK);
    free(secrets.items);
    const char *program = target->command.count > 0 ? target->command.items[0] : "";
    if (fs_is_absolute(program)) {
        add_mask(masks, program, "!(the command line)");
        add_mask(masks, file_folder_of(program, &masks->arena), "/(build)");
    }
    add_mask(masks, recording->folder, "/(folder)");
    add_mask(masks, record_get(hello, "build"), "(version)");
    // The framework's assemblies have the version MAJOR.0.0.0.
    int major = (int)strcspn(target->version, ".");
    add_mask(masks, arena_format(&masks->arena, "Version=%.*s.0.0.0", major, target->version),
             "Version=(version)");
    add_mask(masks, target->version, "(version)");
    add_mask(masks, record_get(&recording->variables, "pid"), "(pid)");
}

// What a file or a tool says of the process differs with its addresses, its paths and its version.
// So do the lines of a report that the process makes of itself.
static enum observed_role role_of_reply(const struct scenario_case *test_case,
                                        const struct step *step, const struct record_entry *entry)
{
    static const char *const loose[] = {"size", "records", "hex", "text", "output", NULL};
    bool is_outside = step->kind == STEP_FILE || step->kind == STEP_TOOL;
    if (is_outside && loose[text_index_in(entry->key, loose)])
        return OBSERVED_VARIES;
    // These are new in each run, and would have every case that has one run again.
    static const char *const ids[] = {"cookie", "thread", "holder", NULL};
    uint64_t number;
    if (ids[text_index_in(entry->key, ids)])
        return OBSERVED_THREAD;
    bool is_number = number_parse_unsigned(entry->value, &number);
    if (is_number && step->kind == STEP_LEAKS)
        return OBSERVED_VARIES;
    if (is_number && number >> 40 > 0 && number >> 48 == 0)
        return OBSERVED_ADDRESS;
    // A number that the program gives only so that a check can find it in events, such as a hash
    // code.
    if (is_number && step->kind == STEP_VERB &&
        scenario_checks_use_reply(test_case, step, entry->key))
        return OBSERVED_THREAD;
    return strchr(entry->value, '\n') ? OBSERVED_VARIES : OBSERVED_EXACT;
}

// Such a variable describes the machine, and a stored run may be from another.
static bool is_inherited(const struct record_entry *entry)
{
    const char *own =
        text_starts_with(entry->key, "env.") ? getenv(entry->key + strlen("env.")) : NULL;
    return own && strcmp(own, entry->value) == 0;
}

static void add_reply(struct field_summaries *fields, const struct recording *recording,
                      size_t index, const char *pid)
{
    const struct recorded_step *recorded = &recording->steps.items[index];
    ARRAY_FOR_EACH(const struct record_entry, entry, &recorded->reply.entries) {
        struct field_name name = {index, "", "$keys", "", OBSERVED_EXACT};
        field_summaries_add_text(fields, name, entry->key);
        // The size of a whole reply only adds up its strings, which hold paths.
        if (recorded->step.kind == STEP_IPC && strcmp(entry->key, "size") == 0)
            continue;
        name.path = entry->key;
        name.role = role_of_reply(recording->test_case, &recorded->step, entry);
        uint64_t number;
        if (strcmp(entry->value, pid) == 0)
            field_summaries_add_text(fields, name, "(pid)");
        else if (is_inherited(entry))
            field_summaries_add_text(fields, name, "(inherited)");
        else if (number_parse_unsigned(entry->value, &number))
            field_summaries_add_number(fields, name, number);
        else
            field_summaries_add_text(fields, name, entry->value);
    }
}

static void append_subject(struct text *out, const char *session, const char *event)
{
    observation_append_subject(out, session, "", "");
    observation_append_subject(out, session, OBSERVATION_PROVIDER, event);
}

static void append_replies_and_exit(const struct recording *recording, const struct record *masks,
                                    struct text *out)
{
    struct field_summaries fields = {.masks = masks};
    const char *pid = record_get(&recording->variables, "pid");
    size_t count = recording->steps.count;
    for (size_t i = 0; i < count; i++)
        add_reply(&fields, recording, i, pid ? pid : "(pid)");
    field_summaries_add_text(&fields, (struct field_name){count, "", "status", "", OBSERVED_EXACT},
                             text_string(&recording->exit_info.status));
    struct text session = {0};
    for (size_t i = 0; i < count; i++) {
        const struct step *step = &recording->steps.items[i].step;
        // Unlike its number, a step's place does not depend on which steps were skipped.
        text_truncate(&session, 0);
        text_format(&session, "step at %zu:%zu", step->place->line, step->place->column);
        append_subject(out, text_string(&session), step_name(step));
        field_summaries_append(&fields, i, false, out);
    }
    append_subject(out, "", OBSERVATION_EXIT);
    field_summaries_append(&fields, count, false, out);
    out->failed |= session.failed;
    text_free(&session);
    field_summaries_free(&fields);
}

// A trace that cannot be opened is left out: the judge has said why.
static void append_trace(const char *path, const char *session, const struct catalogue *catalogue,
                         const struct record *masks, struct text *out)
{
    struct trace_input input = {0};
    struct trace_summary summary = {.fields.masks = masks};
    struct nettrace_options options = {.lookup = catalogue_lookup(catalogue)};
    struct error unused;
    if (trace_input_open(&input, path, &unused) && trace_input_start(&input, options, &unused)) {
        const struct nettrace_event *event;
        while (nettrace_reader_next(input.reader, &event) == NETTRACE_EVENT)
            trace_summary_add(&summary, event);
        trace_summary_finish(&summary, input.summary, session, out);
    }
    trace_summary_free(&summary);
    trace_input_close(&input);
}

static void append_traces(const struct recording *recording, const struct catalogue *catalogue,
                          const struct record *masks, struct text *out)
{
    size_t *counts = calloc(recording->test_case->session_count + 1, sizeof *counts);
    struct text name = {0};
    for (size_t i = 0; counts && i < recording->traces.count; i++) {
        const struct recorded_trace *trace = &recording->traces.items[i];
        if (trace->state != TRACE_WRITTEN ||
            (trace->is_extra_trace && ++counts[trace->session] >= MOST_TRACES_OF_A_SESSION))
            continue;
        // All that a trace lacks because its case ended early is one change: the early exit.
        text_truncate(&name, 0);
        text_format(&name, "session %s%s%s", recording->test_case->sessions[trace->session].name,
                    trace->is_extra_trace ? " (another trace)" : "",
                    recording->early_end.kind == EARLY_END_NONE ? "" : " (cut short)");
        append_trace(trace->path, text_string(&name), catalogue, masks, out);
    }
    out->failed |= !counts || name.failed;
    text_free(&name);
    free(counts);
}

void observe_recording(const struct recording *recording, const struct catalogue *catalogue,
                       const struct target *target, const struct record *hello,
                       struct result *result)
{
    if (!recording->was_launched || result->outcome == OUTCOME_ERROR || result_has_hung(result) ||
        recording->early_end.kind == EARLY_END_STARVED)
        return;
    struct record masks = {0};
    struct text out = {0};
    list_masks(recording, target, hello, &masks);
    append_replies_and_exit(recording, &masks, &out);
    append_traces(recording, catalogue, &masks, &out);
    if (!out.failed && !masks.failed)
        result->observation = arena_copy(&result->arena, out.bytes, out.length);
    result_check_memory(result, result->observation != NULL);
    text_free(&out);
    record_free(&masks);
}
