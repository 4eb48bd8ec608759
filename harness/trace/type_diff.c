// Compares the event types of two traces, and how many events each has.
#include "catalogue/layout.h"
#include "trace/trace_diff.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum side {
    BEFORE,
    AFTER,
    SIDE_COUNT,
};

// An event type that has events in one of the traces.
struct used_type {
    const struct nettrace_type *type;
    enum side side;
    struct type_count counts;
    uint64_t schema; // a hash of all that the type says but its name
    bool is_shared;  // the other trace has the same type
    bool is_rare;    // the other trace lacks it, perhaps by chance
};

enum property {
    VERSION,
    ID,
    OPCODE,
    LEVEL,
    KEYWORDS,
    PROPERTY_COUNT,
};

// What one side has of the types with one provider and name: a run of types, oldest version first.
struct group {
    const struct used_type *types;
    size_t type_count;
    struct type_count counts;
};

struct builder {
    struct trace_diff *diff;
    const struct trace_side *sides[SIDE_COUNT];
    ARRAY_OF(struct used_type) types;
    const char *event;
    struct enum_comparisons enums;
    bool failed;
};

static void add(struct builder *builder, trace_differences *list, const char *kind,
                const char *message)
{
    struct trace_difference difference = {kind, builder->event, message};
    builder->failed |= !message || !builder->event || !ARRAY_PUSH(list, difference);
}

static void add_number(struct builder *builder, const char *kind, uint64_t before, uint64_t after)
{
    if (before != after)
        add(builder, &builder->diff->differences, kind,
            arena_format(&builder->diff->arena, "%" PRIu64 " -> %" PRIu64, before, after));
}

static void add_layout_change(void *context, const char *kind, const char *message)
{
    struct builder *builder = context;
    if (text_starts_with(kind, "field-"))
        add(builder, &builder->diff->differences, "layout",
            arena_copy(&builder->diff->arena, message, strlen(message)));
}

static void append_layout(struct text *key, const struct nettrace_field *field)
{
    text_format(key, "%s:%d,%d,%d,%" PRIu32 "{", field->name ? field->name : "", field->encoding,
                field->size, field->length, field->count);
    FOR_EACH(const struct nettrace_field, member, field->members, field->member_count)
        append_layout(key, member);
    text_append_char(key, '}');
}

static void list_used_types(struct builder *builder, enum side side)
{
    const struct trace_side *trace = builder->sides[side];
    struct text key = {0};
    for (size_t i = 0; i < trace->type_counts.count && !builder->failed; i++) {
        const struct nettrace_type *type = trace->summary->types.items[i];
        if (trace->type_counts.items[i].occurrences.count == 0)
            continue;
        text_truncate(&key, 0);
        text_format(&key, "%" PRIu32 " %" PRIu32 " %d %" PRIu32 " %" PRIx64, type->version,
                    type->has_generated_id ? 0 : type->id, type->opcode, type->level,
                    type->keywords);
        append_layout(&key, &type->payload);
        struct used_type used = {type, side, trace->type_counts.items[i],
                                 .schema = map_hash(key.bytes, key.length)};
        builder->failed |= key.failed || !ARRAY_PUSH(&builder->types, used);
    }
    text_free(&key);
}

static int compare_names(const struct used_type *left, const struct used_type *right)
{
    int order = strcmp(left->type->provider, right->type->provider);
    return order != 0 ? order : strcmp(left->type->name, right->type->name);
}

static int compare_used_types(const void *left_item, const void *right_item)
{
    const struct used_type *left = left_item;
    const struct used_type *right = right_item;
    int order = compare_names(left, right);
    if (order != 0)
        return order;
    if (left->side != right->side)
        return left->side == BEFORE ? -1 : 1;
    if (left->is_rare != right->is_rare)
        return left->is_rare ? 1 : -1;
    if (left->type->version != right->type->version)
        return left->type->version < right->type->version ? -1 : 1;
    if (left->is_shared != right->is_shared)
        return left->is_shared ? -1 : 1;
    return (left->type->index > right->type->index) - (left->type->index < right->type->index);
}

static void join_group(struct group *group, const struct used_type *used)
{
    if (group->type_count == 0)
        group->types = used;
    group->type_count += !used->is_rare;
    occurrences_merge(&group->counts.occurrences, used->counts.occurrences);
    group->counts.undecodable += used->counts.undecodable;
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
    uint64_t *values = arena_allocate(&builder->diff->arena, group->type_count, sizeof *values);
    builder->failed |= !values;
    if (!values)
        return;
    size_t count = 0;
    for (size_t i = 0; i < group->type_count; i++) {
        const struct nettrace_type *type = group->types[i].type;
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
            add(builder, &builder->diff->differences, fields[property] + 1,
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
    for (size_t i = before->type_count, j = after->type_count; i > 0 && j > 0;) {
        const struct nettrace_type *old = before->types[i - 1].type;
        const struct nettrace_type *type = after->types[j - 1].type;
        bool are_shared = before->types[i - 1].is_shared && after->types[j - 1].is_shared;
        if (!are_shared && (is_newest || old->version == type->version))
            nettrace_layout_compare(&old->payload, &type->payload, add_layout_change, builder,
                                    &builder->enums);
        is_newest = false;
        i -= old->version >= type->version;
        j -= old->version <= type->version;
    }
}

static bool would_repeat(const struct builder *builder, const struct type_count *counts,
                         enum side side)
{
    return occurrences_would_repeat(counts->occurrences, &builder->sides[side]->span,
                                    &builder->sides[side == BEFORE ? AFTER : BEFORE]->span);
}

static void add_rare(struct builder *builder, enum side side, const char *message)
{
    add(builder, &builder->diff->rare, side == BEFORE ? "only-old" : "only-new", message);
}

static void compare_groups(struct builder *builder, const struct group groups[SIDE_COUNT])
{
    const struct group *before = &groups[BEFORE], *after = &groups[AFTER];
    uint64_t old_count = before->counts.occurrences.count, count = after->counts.occurrences.count;
    if (old_count == 0 || count == 0) {
        enum side side = count > 0 ? AFTER : BEFORE;
        if (would_repeat(builder, &groups[side].counts, side))
            add_number(builder, count > 0 ? "appeared" : "vanished", old_count, count);
        else
            add_rare(
                builder, side,
                arena_format(&builder->diff->arena, "%" PRIu64 " -> %" PRIu64, old_count, count));
        return;
    }
    compare_properties(builder, before, after, &builder->sides[BEFORE]->normaliser.options.ignore);
    compare_layouts(builder, before, after);
    bool is_schema_only = builder->diff->is_schema_only;
    if (!is_schema_only || (before->counts.undecodable == 0) != (after->counts.undecodable == 0))
        add_number(builder, "misfits", before->counts.undecodable, after->counts.undecodable);
    if (!is_schema_only)
        add_number(builder, "count", old_count, count);
}

// One name may have several types, of which a run need not write all: MethodLoadVerbose has another
// version only once a method is compiled again.
static void mark_rare_types(struct builder *builder, struct used_type *types, size_t count)
{
    struct map sides_by_schema = {0};
    bool is_any_shared = false;
    FOR_EACH(const struct used_type, used, types, count) {
        size_t *sides = map_insert(&sides_by_schema, &used->schema, sizeof used->schema, 0);
        builder->failed |= !sides;
        if (sides)
            is_any_shared |= (*sides |= 1U << used->side) == 3;
    }
    for (struct used_type *used = types; is_any_shared && used < types + count; used++) {
        const size_t *sides = map_find(&sides_by_schema, &used->schema, sizeof used->schema);
        used->is_shared = sides && *sides == 3;
        used->is_rare = !used->is_shared && !would_repeat(builder, &used->counts, used->side);
    }
    map_free(&sides_by_schema);
}

static void compare_named(struct builder *builder, struct used_type *types, size_t count)
{
    struct arena *arena = &builder->diff->arena;
    struct group groups[SIDE_COUNT] = {0};
    builder->event = arena_format(arena, "%s/%s", types->type->provider, types->type->name);
    mark_rare_types(builder, types, count);
    qsort(types, count, sizeof *types, compare_used_types);
    FOR_EACH(const struct used_type, used, types, count) {
        join_group(&groups[used->side], used);
        if (used->is_rare)
            add_rare(builder, used->side,
                     arena_format(arena, "%" PRIu64 " of a further type, with version %" PRIu32,
                                  used->counts.occurrences.count, used->type->version));
    }
    compare_groups(builder, groups);
}

bool trace_diff_types(struct trace_diff *diff, const struct trace_side *before,
                      const struct trace_side *after)
{
    struct builder builder = {diff, {before, after}, .event = ""};
    if (!diff->is_schema_only) {
        add_number(&builder, "sampling-ns", before->summary->header.sampling_interval_ns,
                   after->summary->header.sampling_interval_ns);
        add_number(&builder, "lost", before->summary->lost, after->summary->lost);
    }
    list_used_types(&builder, BEFORE);
    list_used_types(&builder, AFTER);
    ARRAY_SORT(&builder.types, compare_used_types);
    struct used_type *types = builder.types.items;
    size_t count = builder.types.count;
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && compare_names(&types[first], &types[end]) == 0)
            end++;
        compare_named(&builder, types + first, end - first);
    }
    free(types);
    builder.failed |= builder.enums.failed;
    enum_comparisons_free(&builder.enums);
    return !builder.failed;
}
