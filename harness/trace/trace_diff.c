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
    uint64_t misfits;
};

// What one side has of the types with one provider and name. Ids are not the key, because a
// runtime chooses them for self-describing events.
struct group {
    const struct nettrace_type *newest;
    struct text versions;
    uint64_t count;
    uint64_t misfits;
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
    tally->misfits += event->type->layout != NETTRACE_LAYOUT_UNKNOWN &&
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
        struct usage usage = {trace->summary->types.items[i], side, tally->count, tally->misfits};
        if (!ARRAY_PUSH(&builder->usages, usage))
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
    if (left->type->version != right->type->version)
        return left->type->version < right->type->version ? -1 : 1;
    return (left->type->index > right->type->index) - (left->type->index < right->type->index);
}

static void join_group(struct group *group, const struct usage *usage)
{
    if (usage->count == 0)
        return;
    if (!group->newest || group->newest->version != usage->type->version)
        text_format(&group->versions, "%s%" PRIu32, group->newest ? "," : "", usage->type->version);
    group->newest = usage->type;
    group->count += usage->count;
    group->misfits += usage->misfits;
}

static void compare_groups(struct builder *builder, const struct group *before,
                           const struct group *after, const struct names *ignore)
{
    struct arena *arena = &builder->diff->arena;
    const struct nettrace_type *old = before->newest;
    const struct nettrace_type *type = after->newest;
    const struct nettrace_type *either = type ? type : old;
    if (!either)
        return;
    builder->event = arena_format(arena, "%s/%s", either->provider, either->name);
    if (!old || !type) {
        add_number(builder, type ? "appeared" : "vanished", before->count, after->count);
        return;
    }
    const char *old_versions = text_string(&before->versions);
    const char *versions = text_string(&after->versions);
    if (strcmp(old_versions, versions) != 0 && !names_contain(ignore, "$version"))
        add(builder, "version", arena_format(arena, "%s -> %s", old_versions, versions));
    add_number(builder, "level", old->level, type->level);
    if (old->keywords != type->keywords)
        add(builder, "keywords",
            arena_format(arena, "0x%" PRIx64 " -> 0x%" PRIx64, old->keywords, type->keywords));
    nettrace_layout_compare(&old->payload, &type->payload, add_layout_change, builder);
    add_number(builder, "misfits", before->misfits, after->misfits);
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
        compare_groups(builder, &groups[BEFORE], &groups[AFTER], ignore);
        for (size_t i = 0; i < SIDE_COUNT; i++) {
            builder->failed |= groups[i].versions.failed;
            text_free(&groups[i].versions);
        }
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
