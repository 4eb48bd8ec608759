// Shows that the semantic invariants can fail, by altering real traces as they are read:
//
//   prove-invariants [--violations | --only PATTERN] RUNTIME VERSION TRACE...
//
// A PATTERN picks the fields to alter, as PROVIDER/EVENT:FIELD.
// It makes one field at a time wrong in every event of a kind, and drops events, until each
// invariant has failed. It prints a line for each alteration, and the status is 1 if an invariant
// that judged something never failed. With --violations it only prints those of the traces as they
// are.
#include "catalogue/catalogue.h"
#include "platform/wildcard.h"
#include "semantic/semantic.h"

#include <stdlib.h>
#include <string.h>

enum {
    LARGEST_TRACE = 256 << 20,
    MOST_TRIALS = 4, // traces for one alteration
};

enum change {
    ZERO,
    DOUBLE,
    CORRUPT, // sets every bit of a number, or misspells a text
    DROP,    // every second event
    CHANGE_COUNT,
};

static const char *const change_names[] = {"zero", "double", "spoil", "drop"};

struct trace {
    const char *path;
    struct text bytes;
    struct semantic_report report;
    size_t checks; // how many invariants judged something
};

// A field that is not zero in some event; with no field, the event itself.
struct target {
    const char *name; // PROVIDER/EVENT:FIELD
    const char *event, *field;
    ARRAY_OF(size_t) traces;
    bool is_text;
};

struct prover {
    struct catalogue catalogue;
    struct invariants invariants;
    struct semantic_runtime runtime;
    ARRAY_OF(struct trace) traces;
    ARRAY_OF(struct target) targets;
    struct map indexes; // of the targets
    struct map counts;  // of each trace's events, by type
    bool *has_failed;   // by invariant
    struct arena arena;
    size_t trace; // the current one
    const struct target *target;
    enum change change;
    uint64_t events_seen;
};

typedef void field_visitor(struct prover *prover, const struct nettrace_event *event,
                           struct nettrace_value *value);

static void visit_fields(struct prover *prover, const struct nettrace_event *event,
                         struct nettrace_value *value, field_visitor *visit)
{
    if (value->kind != NETTRACE_ARRAY && value->kind != NETTRACE_OBJECT) {
        visit(prover, event, value);
        return;
    }
    for (size_t i = 0; i < value->children.count; i++)
        visit_fields(prover, event, (struct nettrace_value *)&value->children.items[i], visit);
}

static void note_target(struct prover *prover, const struct nettrace_event *event,
                        const char *field, bool is_text)
{
    char name[400];
    snprintf(name, sizeof name, "%s/%s:%s", event->type->provider, event->type->name, field);
    const size_t *index = map_insert(&prover->indexes, name, strlen(name), prover->targets.count);
    if (!index)
        abort();
    struct arena *arena = &prover->arena;
    if (*index == prover->targets.count &&
        !ARRAY_PUSH(&prover->targets,
                    ((struct target){arena_format(arena, "%s", name),
                                     arena_format(arena, "%s", event->type->name),
                                     arena_format(arena, "%s", field), .is_text = is_text})))
        abort();
    struct target *target = &prover->targets.items[*index];
    size_t count = target->traces.count;
    if ((count == 0 || target->traces.items[count - 1] != prover->trace) &&
        !ARRAY_PUSH(&target->traces, prover->trace))
        abort();
}

static void note_field(struct prover *prover, const struct nettrace_event *event,
                       struct nettrace_value *value)
{
    bool is_text = value->kind == NETTRACE_STRING;
    // A runtime may have no other id than 0.
    bool is_instance = strcmp(value->field->name, "ClrInstanceID") == 0 && event->type->id == 1;
    if (is_text ? value->string.length > 0 : value->number != 0 || is_instance)
        note_target(prover, event, value->field->name, is_text);
}

static bool collect_targets(void *context, const struct nettrace_event *event,
                            struct nettrace_value *root)
{
    struct prover *prover = context;
    size_t key[] = {prover->trace, event->type->index};
    size_t *count = map_insert(&prover->counts, key, sizeof key, 0);
    if (count && ++*count <= 50) {
        note_target(prover, event, "", false);
        visit_fields(prover, event, root, note_field);
    }
    return true;
}

static void alter_field(struct prover *prover, const struct nettrace_event *event,
                        struct nettrace_value *value)
{
    if (strcmp(value->field->name, prover->target->field) != 0)
        return;
    size_t size = value->kind == NETTRACE_POINTER ? event->type->pointer_size : value->field->size;
    uint64_t mask =
        size < 8 && value->kind != NETTRACE_SIGNED ? ~(UINT64_MAX << 8 * size) : UINT64_MAX;
    if (value->kind == NETTRACE_STRING && prover->change == ZERO)
        value->string.length = 0;
    else if (value->kind == NETTRACE_STRING && value->string.length > 0)
        *(char *)value->string.bytes = *value->string.bytes == 'X' ? 'Y' : 'X';
    else if (prover->change == ZERO)
        memset(&value->guid, 0, sizeof value->guid);
    else if (value->kind == NETTRACE_REAL)
        value->real *= prover->change == DOUBLE ? 2 : -1000;
    else if (value->kind != NETTRACE_STRING && value->kind != NETTRACE_BOOL)
        value->number = (prover->change == DOUBLE ? value->number * 2 : UINT64_MAX - 1) & mask;
}

static bool alter(void *context, const struct nettrace_event *event, struct nettrace_value *root)
{
    struct prover *prover = context;
    if (strcmp(event->type->name, prover->target->event) != 0 ||
        !text_starts_with(prover->target->name, event->type->provider))
        return true;
    if (prover->change == DROP)
        return prover->events_seen++ % 2 == 0;
    visit_fields(prover, event, root, alter_field);
    return true;
}

static bool check(struct prover *prover, struct semantic_options options,
                  struct semantic_report *report, struct error *error)
{
    const struct text *content = &prover->traces.items[prover->trace].bytes;
    struct nettrace_bytes bytes = {content->bytes, content->length};
    struct nettrace_reader *reader =
        nettrace_reader_create(nettrace_source_of_bytes(&bytes),
                               (struct nettrace_options){catalogue_lookup(&prover->catalogue),
                                                         .skip_payload_check = true});
    options.runtime = prover->runtime;
    options.context = prover;
    bool checked = reader ? semantic_check(&prover->invariants, reader, &options, report, error)
                          : FAIL_MEMORY(error);
    nettrace_reader_free(reader);
    return checked;
}

static bool add_trace(struct prover *prover, const char *path, bool only_violations,
                      struct error *error)
{
    prover->trace = prover->traces.count;
    if (!ARRAY_PUSH(&prover->traces, ((struct trace){.path = path})))
        return FAIL_MEMORY(error);
    struct trace *trace = &prover->traces.items[prover->trace];
    struct semantic_options options = {.alter = only_violations ? NULL : collect_targets};
    if (!file_read(path, LARGEST_TRACE, &trace->bytes, error) ||
        !check(prover, options, &trace->report, error))
        return false;
    for (size_t i = 0; i < prover->invariants.all.count; i++)
        trace->checks += trace->report.verdicts[i].checked > 0;
    ARRAY_FOR_EACH(const struct semantic_violation, violation, &trace->report.violations)
        printf("violated\t%s\t%s\t%s\t%s\t%s\t%s\n", violation->invariant->name, violation->event,
               violation->field, violation->requirement, violation->message, path);
    return true;
}

// Prints the invariants that the alteration made fail, if it is the first trace in which any did.
static bool try_alteration(struct prover *prover, bool *is_noticed, struct error *error)
{
    struct semantic_report report = {0};
    prover->events_seen = 0;
    bool checked = check(prover, (struct semantic_options){.alter = alter}, &report, error);
    const struct semantic_verdict *before = prover->traces.items[prover->trace].report.verdicts;
    for (size_t i = 0; checked && i < prover->invariants.all.count; i++) {
        if (report.verdicts[i].violations <= before[i].violations)
            continue;
        printf("%s%s", *is_noticed ? " " : "noticed\t", prover->invariants.all.items[i].name);
        *is_noticed = prover->has_failed[i] = true;
    }
    semantic_report_free(&report);
    return checked;
}

// The traces in which most invariants apply come first.
static size_t pick_best_trace(const struct prover *prover, struct target *target, size_t taken)
{
    size_t *traces = target->traces.items;
    for (size_t i = taken + 1; i < target->traces.count; i++) {
        size_t other = traces[i];
        if (prover->traces.items[other].checks <= prover->traces.items[traces[taken]].checks)
            continue;
        traces[i] = traces[taken];
        traces[taken] = other;
    }
    return traces[taken];
}

static bool prove_target(struct prover *prover, struct target *target, struct error *error)
{
    prover->target = target;
    for (prover->change = ZERO; prover->change < CHANGE_COUNT; prover->change++) {
        if ((prover->change == DROP) != (*target->field == '\0') ||
            (target->is_text && prover->change == DOUBLE))
            continue;
        bool is_noticed = false;
        for (size_t i = 0; !is_noticed && i < MOST_TRIALS && i < target->traces.count; i++) {
            prover->trace = pick_best_trace(prover, target, i);
            if (!try_alteration(prover, &is_noticed, error))
                return false;
        }
        printf("%s\t%s\t%s\n", is_noticed ? "" : "missed\t", target->name,
               change_names[prover->change]);
    }
    return true;
}

// Returns whether every invariant that judged something has failed.
static bool print_unproved(const struct prover *prover)
{
    bool is_all_proved = true;
    for (size_t i = 0; i < prover->invariants.all.count; i++) {
        bool has_judged = false, has_failed = prover->has_failed[i];
        ARRAY_FOR_EACH(const struct trace, trace, &prover->traces) {
            has_judged |= trace->report.verdicts[i].checked > 0;
            has_failed |= trace->report.verdicts[i].violations > 0;
        }
        if (!has_failed)
            printf("%s\t%s\n", has_judged ? "never-failed" : "never-applied",
                   prover->invariants.all.items[i].name);
        is_all_proved &= has_failed || !has_judged;
    }
    return is_all_proved;
}

int main(int count, char **words)
{
    static struct prover prover;
    struct error error = {
        "usage: prove-invariants [--violations | --only PATTERN] RUNTIME VERSION TRACE..."};
    bool only_violations = count > 1 && strcmp(words[1], "--violations") == 0;
    bool has_pattern = count > 2 && strcmp(words[1], "--only") == 0;
    int first = has_pattern ? 5 : only_violations ? 4 : 3;
    bool is_ok = count > first && catalogue_load(&prover.catalogue, &error) &&
                 invariants_load(&prover.invariants, &error);
    if (is_ok && *words[first - 2])
        prover.runtime = (struct semantic_runtime){words[first - 2], words[first - 1], NULL, NULL};
    prover.has_failed = arena_allocate(&prover.arena, prover.invariants.all.count, sizeof(bool));
    for (int i = first; is_ok && i < count; i++)
        is_ok = add_trace(&prover, words[i], only_violations, &error);
    for (size_t i = 0; is_ok && i < prover.targets.count; i++) {
        if (!has_pattern || wildcard_matches(words[2], prover.targets.items[i].name))
            is_ok = prove_target(&prover, &prover.targets.items[i], &error);
    }
    if (!is_ok) {
        fprintf(stderr, "prove-invariants: %s\n", error.message);
        return 2;
    }
    return only_violations || print_unproved(&prover) ? 0 : 1;
}
