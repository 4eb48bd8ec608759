#include "trace/trace_diff.h"

#include "catalogue/layout.h"
#include "trace/line_diff.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum side {
    BEFORE,
    AFTER,
    SIDE_COUNT,
};

struct usage {
    const struct nettrace_type *type;
    enum side side;
    uint64_t count;
    uint64_t undecodable;
};

enum property {
    VERSION,
    ID,
    OPCODE,
    LEVEL,
    KEYWORDS,
    PROPERTY_COUNT,
};

// What one side has of the types with one provider and name: a run of usages, oldest version first.
struct group {
    const struct usage *usages;
    size_t usage_count;
    uint64_t count;
    uint64_t undecodable;
};

struct builder {
    struct trace_diff *diff;
    ARRAY_OF(struct usage) usages;
    const char *event;
    bool failed;
};

static void add(struct builder *builder, const char *kind, const char *message)
{
    struct trace_difference difference = {kind, builder->event, message};
    builder->failed |=
        !message || !builder->event || !ARRAY_PUSH(&builder->diff->differences, difference);
}

static void add_number(struct builder *builder, const char *kind, uint64_t before, uint64_t after)
{
    if (before != after)
        add(builder, kind,
            arena_format(&builder->diff->arena, "%" PRIu64 " -> %" PRIu64, before, after));
}

static void add_layout_change(void *context, const char *kind, const char *message)
{
    struct builder *builder = context;
    if (text_starts_with(kind, "field-"))
        add(builder, "layout", arena_copy(&builder->diff->arena, message, strlen(message)));
}

void trace_side_add(struct trace_side *side, const struct nettrace_event *event)
{
    while (side->tallies.count <= event->type->index) {
        if (!ARRAY_PUSH(&side->tallies, (struct trace_tally){0})) {
            side->normaliser.failed = true;
            return;
        }
    }
    struct trace_tally *tally = &side->tallies.items[event->type->index];
    struct error unused;
    tally->count++;
    tally->undecodable += event->type->layout != NETTRACE_LAYOUT_UNKNOWN &&
                          !nettrace_payload_fits(event, false, &unused);
    normaliser_add(&side->normaliser, event);
}

void trace_side_free(struct trace_side *side)
{
    free(side->tallies.items);
    normaliser_free(&side->normaliser);
}

static bool list_usages(struct builder *builder, const struct trace_side *trace, enum side side)
{
    for (size_t i = 0; i < trace->tallies.count; i++) {
        const struct trace_tally *tally = &trace->tallies.items[i];
        struct usage usage = {trace->summary->types.items[i], side, tally->count,
                              tally->undecodable};
        if (usage.count > 0 && !ARRAY_PUSH(&builder->usages, usage))
            return false;
    }
    return true;
}

static int compare_names(const struct usage *left, const struct usage *right)
{
    int order = strcmp(left->type->provider, right->type->provider);
    return order != 0 ? order : strcmp(left->type->name, right->type->name);
}

static int compare_usages(const void *left_usage, const void *right_usage)
{
    const struct usage *left = left_usage;
    const struct usage *right = right_usage;
    int order = compare_names(left, right);
    if (order != 0)
        return order;
    if (left->side != right->side)
        return left->side == BEFORE ? -1 : 1;
    if (left->type->version != right->type->version)
        return left->type->version < right->type->version ? -1 : 1;
    return (left->type->index > right->type->index) - (left->type->index < right->type->index);
}

static void join_group(struct group *group, const struct usage *usage)
{
    if (group->usage_count++ == 0)
        group->usages = usage;
    group->count += usage->count;
    group->undecodable += usage->undecodable;
}

static int compare_numbers(const void *left_number, const void *right_number)
{
    uint64_t left = *(const uint64_t *)left_number, right = *(const uint64_t *)right_number;
    return (left > right) - (left < right);
}

// The different values that the group's types have, in order and joined by commas.
static void list_values(struct builder *builder, const struct group *group, enum property property,
                        struct text *list)
{
    uint64_t *values = arena_allocate(&builder->diff->arena, group->usage_count, sizeof *values);
    builder->failed |= !values;
    if (!values)
        return;
    size_t count = 0;
    for (size_t i = 0; i < group->usage_count; i++) {
        const struct nettrace_type *type = group->usages[i].type;
        const uint64_t all[] = {type->version, type->id, type->opcode, type->level, type->keywords};
        if (property != ID || !type->has_generated_id)
            values[count++] = all[property];
    }
    qsort(values, count, sizeof *values, compare_numbers);
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || values[i] != values[i - 1])
            text_format(list, property == KEYWORDS ? "%s0x%" PRIx64 : "%s%" PRIu64,
                        i > 0 ? "," : "", values[i]);
    }
    if (count == 0)
        text_append(list, "generated");
    builder->failed |= list->failed;
}

static void compare_properties(struct builder *builder, const struct group *before,
                               const struct group *after, const struct names *ignore)
{
    static const char *const fields[] = {"$version", "$id", "$opcode", "$level", "$keywords"};
    for (enum property property = 0; property < PROPERTY_COUNT; property++) {
        struct text old = {0}, now = {0};
        list_values(builder, before, property, &old);
        list_values(builder, after, property, &now);
        if (strcmp(text_string(&old), text_string(&now)) != 0 &&
            !names_contain(ignore, fields[property]))
            add(builder, fields[property] + 1,
                arena_format(&builder->diff->arena, "%s -> %s", text_string(&old),
                             text_string(&now)));
        text_free(&old);
        text_free(&now);
    }
}

// The newest of each side, and then the older versions that both have.
static void compare_layouts(struct builder *builder, const struct group *before,
                            const struct group *after)
{
    bool is_newest = true;
    for (size_t i = before->usage_count, j = after->usage_count; i > 0 && j > 0;) {
        const struct nettrace_type *old = before->usages[i - 1].type;
        const struct nettrace_type *type = after->usages[j - 1].type;
        if (is_newest || old->version == type->version)
            nettrace_layout_compare(&old->payload, &type->payload, add_layout_change, builder);
        is_newest = false;
        i -= old->version >= type->version;
        j -= old->version <= type->version;
    }
}

static void compare_groups(struct builder *builder, const struct group *before,
                           const struct group *after, const struct names *ignore)
{
    if (before->count == 0 || after->count == 0) {
        add_number(builder, after->count ? "appeared" : "vanished", before->count, after->count);
        return;
    }
    compare_properties(builder, before, after, ignore);
    compare_layouts(builder, before, after);
    add_number(builder, "misfits", before->undecodable, after->undecodable);
    add_number(builder, "count", before->count, after->count);
}

static void compare_types(struct builder *builder, const struct names *ignore)
{
    struct usage *usages = builder->usages.items;
    size_t count = builder->usages.count;
    if (count > 0)
        qsort(usages, count, sizeof *usages, compare_usages);
    for (size_t first = 0, end = 0; first < count; first = end) {
        struct group groups[SIDE_COUNT] = {0};
        for (; end < count && compare_names(&usages[first], &usages[end]) == 0; end++)
            join_group(&groups[usages[end].side], &usages[end]);
        const struct nettrace_type *type = usages[first].type;
        builder->event = arena_format(&builder->diff->arena, "%s/%s", type->provider, type->name);
        compare_groups(builder, &groups[BEFORE], &groups[AFTER], ignore);
    }
}

static bool start_lines(struct trace_side *side, struct line_source *lines)
{
    // On Linux the main thread has the process's id.
    side->normaliser.options.first_thread = side->summary->header.process;
    *lines = (struct line_source){side->normaliser.line_count, normaliser_append_line,
                                  &side->normaliser};
    return normaliser_finish(&side->normaliser);
}

bool trace_diff_make(struct trace_diff *diff, struct trace_side *before, struct trace_side *after,
                     size_t most_lines, struct error *error)
{
    struct builder builder = {.diff = diff, .event = ""};
    add_number(&builder, "sampling-ns", before->summary->header.sampling_interval_ns,
               after->summary->header.sampling_interval_ns);
    add_number(&builder, "lost", before->summary->lost, after->summary->lost);
    bool listed = list_usages(&builder, before, BEFORE) && list_usages(&builder, after, AFTER);
    if (listed)
        compare_types(&builder, &before->normaliser.options.ignore);
    free(builder.usages.items);
    struct line_source old_lines;
    struct line_source lines;
    if (!listed || builder.failed || !start_lines(before, &old_lines) ||
        !start_lines(after, &lines))
        return FAIL_MEMORY(error);
    line_diff_sources(old_lines, lines, most_lines, &diff->events);
    return !diff->events.failed || FAIL_MEMORY(error);
}

void trace_diff_free(struct trace_diff *diff)
{
    free(diff->differences.items);
    text_free(&diff->events);
    arena_free(&diff->arena);
    *diff = (struct trace_diff){0};
}
