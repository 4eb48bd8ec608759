// What is judged at the end of a trace: references, overlaps, and which invariants apply.
#include "semantic/checker.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

struct range {
    uint64_t start, end;
    uint64_t furthest_end; // of this range and those before it
    uint64_t offset;
    uint32_t writer;
};

typedef ARRAY_OF(struct range) range_array;

const char *checker_store(struct checker *checker, struct text *text)
{
    const char *copy = arena_copy(&checker->report->arena, text_string(text), text->length);
    checker->is_out_of_memory |= !copy || text->failed;
    text_free(text);
    return copy ? copy : "";
}

static const char *store_printable(struct checker *checker, const char *string)
{
    struct text text = {0};
    text_append_safely(&text, string);
    return checker_store(checker, &text);
}

void violation_stats_add(struct violation_stats *stats, uint64_t offset, struct scalar value)
{
    double number = value.kind == SCALAR_REAL ? value.real : (double)value.integer;
    bool is_numeric =
        (value.kind == SCALAR_INTEGER || value.kind == SCALAR_REAL) && isfinite(number);
    if (stats->count++ == 0) {
        stats->offset = offset;
        stats->least = stats->most = number;
        stats->is_numeric = true;
    }
    stats->least = fmin(stats->least, number);
    stats->most = fmax(stats->most, number);
    stats->is_numeric &= is_numeric;
}

static int compare_ranges(const void *left, const void *right)
{
    const struct range *one = left, *other = right;
    return (one->start > other->start) - (one->start < other->start);
}

static void list_ranges(struct checker *checker, size_t index, range_array *ranges)
{
    const struct table_layout *layout = &checker->invariants->tables.items[index];
    size_t start_column = table_layout_find_column(layout, "start");
    size_t size_column = table_layout_find_column(layout, "size");
    ranges->count = 0;
    for (size_t i = 0; i < checker->tables[index].capacity; i++) {
        const struct table_row *row = table_at(&checker->tables[index], i);
        if (!row || row->cells[start_column].kind != SCALAR_INTEGER ||
            row->cells[size_column].kind != SCALAR_INTEGER)
            continue;
        struct cell start = row->cells[start_column], size = row->cells[size_column];
        struct range range = {(uint64_t)start.integer,
                              (uint64_t)start.integer + (uint64_t)size.integer, 0, row->offset,
                              size.writer};
        checker->was_read.items[start.writer] = checker->was_read.items[size.writer] = true;
        checker->is_out_of_memory |= !ARRAY_PUSH(ranges, range);
    }
    if (ranges->count > 0)
        qsort(ranges->items, ranges->count, sizeof *ranges->items, compare_ranges);
    uint64_t furthest = 0;
    ARRAY_FOR_EACH(struct range, range, ranges)
        furthest = range->furthest_end = range->end > furthest ? range->end : furthest;
}

static bool is_inside(const range_array *ranges, uint64_t address)
{
    size_t low = 0, high = ranges->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (ranges->items[middle].start <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low > 0 && address < ranges->items[low - 1].furthest_end;
}

static void describe_reference(struct checker *checker, struct statement_instance *instance,
                               const struct table_row *first)
{
    const struct statement *statement = instance->statement;
    struct text text = {0};
    if (statement->value || statement->row->operand_count == 1)
        text_format(&text, first->key == 0 ? "0" : "0x%" PRIx64, first->key);
    instance->violations.offset = first->offset;
    instance->violations.value = checker_store(checker, &text);
    text_append_safely(&text, instance->type->name);
    text_format(&text, ": %s %s is not %s the trace's %s",
                *statement->blamed ? statement->blamed : "the address", instance->violations.value,
                statement->value ? "inside" : "among",
                checker->invariants->tables.items[statement->row->slot].name);
    instance->violations.message = checker_store(checker, &text);
}

static void resolve_references(struct checker *checker, struct statement_instance *instance,
                               const range_array *ranges)
{
    const struct table *table = &checker->tables[instance->statement->row->slot];
    const struct table_row *first = NULL;
    for (size_t i = 0; i < instance->pending.capacity; i++) {
        const struct table_row *row = table_at(&instance->pending, i);
        if (!row || (instance->statement->value ? is_inside(ranges, row->key)
                                                : table_find(table, row->key) != NULL))
            continue;
        if (!first || row->offset < first->offset ||
            (row->offset == first->offset && row->key < first->key))
            first = row;
        violation_stats_add(&instance->violations, row->offset,
                            (struct scalar){SCALAR_INTEGER, .integer = (int64_t)row->key});
    }
    if (first)
        describe_reference(checker, instance, first);
}

static void resolve_all_references(struct checker *checker)
{
    range_array ranges = {0};
    for (size_t table = 0; table < checker->invariants->tables.count; table++) {
        bool is_listed = false;
        for (size_t i = 1; i < checker->instances.count; i++) {
            struct statement_instance *instance = checker->instances.items[i];
            if (instance->pending.count == 0 || instance->statement->row->slot != table)
                continue;
            if (instance->statement->value && !is_listed)
                list_ranges(checker, table, &ranges);
            is_listed |= instance->statement->value != NULL;
            resolve_references(checker, instance, &ranges);
        }
    }
    free(ranges.items);
}

static void add_violation(struct checker *checker, const struct invariant *invariant,
                          const struct statement_instance *instance,
                          const struct violation_stats *stats)
{
    struct semantic_report *report = checker->report;
    const char *requirement = instance->statement->source;
    if (instance->statement->kind == STATEMENT_SET)
        requirement = "ranges that do not overlap";
    report->verdicts[invariant - checker->invariants->all.items].violations += stats->count;
    struct semantic_violation violation = {invariant,
                                           store_printable(checker, instance->type->provider),
                                           store_printable(checker, instance->type->name),
                                           instance->statement->blamed,
                                           requirement,
                                           stats->count,
                                           instance->checked > stats->count ? instance->checked
                                                                            : stats->count,
                                           stats->offset,
                                           stats->message,
                                           stats->value,
                                           stats->least,
                                           stats->most,
                                           stats->is_numeric};
    checker->is_out_of_memory |= !ARRAY_PUSH(&report->violations, violation);
}

static void check_overlaps(struct checker *checker, const struct invariant *invariant,
                           struct semantic_verdict *verdict)
{
    range_array ranges = {0};
    struct violation_stats stats = {0};
    const struct range *first = NULL;
    list_ranges(checker, invariant->disjoint, &ranges);
    for (size_t i = 1; i < ranges.count; i++) {
        const struct range *range = &ranges.items[i - 1];
        verdict->checked++;
        if (range->end <= range[1].start)
            continue;
        first = first ? first : range;
        violation_stats_add(
            &stats, range->offset,
            (struct scalar){SCALAR_INTEGER, .integer = (int64_t)(range->end - range->start)});
    }
    if (first) {
        struct statement_instance instance = *checker->instances.items[first->writer];
        struct text text = {0};
        text_format(&text, "%" PRIu64, first->end - first->start);
        stats.value = checker_store(checker, &text);
        text_append_safely(&text, instance.type->name);
        text_format(&text, ": the %s bytes from 0x%" PRIx64 " overlap the range from 0x%" PRIx64,
                    stats.value, first->start, first[1].start);
        stats.message = checker_store(checker, &text);
        instance.checked = ranges.count;
        add_violation(checker, invariant, &instance, &stats);
    }
    free(ranges.items);
}

// Process 0 is the kernel, which `dotnet-trace collect-linux` lists in every trace.
static bool has_several_processes(const struct nettrace_summary *summary)
{
    uint32_t seen = 0;
    ARRAY_FOR_EACH(const struct nettrace_thread, thread, &summary->threads) {
        if (thread->process == 0)
            continue;
        if (seen != 0 && thread->process != seen)
            return true;
        seen = thread->process;
    }
    return false;
}

// Why events cannot be compared with one another, or NULL.
static const char *why_incomplete(const struct checker *checker)
{
    if (checker->summary->lost > 0)
        return "the trace lost events";
    if (checker->summary->is_from_collect_linux)
        return "dotnet-trace collect-linux does not count the events that it loses";
    if (checker->options->may_lack_events)
        return checker->options->may_lack_events;
    if (!checker->summary->has_end_marker)
        return "the trace is not whole";
    if (checker->ordered.has_unreadable_events)
        return "some events cannot be decoded";
    if (checker->queue.is_out_of_order)
        return "the events cannot be put in time order";
    for (size_t i = 0; i < checker->invariants->tables.count; i++) {
        if (checker->tables[i].is_incomplete)
            return "the trace has more live objects than the check can hold";
    }
    return NULL;
}

static const char *why_not_applicable(struct checker *checker, size_t index, const char *incomplete)
{
    const struct invariant *invariant = &checker->invariants->all.items[index];
    for (size_t i = 0; i < invariant->need_count; i++) {
        if (checker->states[index].seen >> i & 1)
            continue;
        struct text text = {0};
        text_format(&text, "the trace has no %s", *invariant->needs[i].events);
        return checker_store(checker, &text);
    }
    if (invariant->reads_tables && incomplete && !invariant->is_for_any_subset)
        return incomplete;
    if (invariant->reads_tables && has_several_processes(checker->summary))
        return "the trace is of several processes";
    FOR_EACH(const struct precondition, condition, invariant->conditions,
             invariant->condition_count) {
        if (!evaluate_holds(&checker->ordered.evaluation, condition->holds))
            return condition->otherwise;
    }
    return NULL;
}

static void list_fields(struct checker *checker, const struct statement_instance *instance,
                        uint64_t fields)
{
    const char *array =
        instance->statement->blamed == instance->block->each ? instance->block->each : NULL;
    if (fields == 0 && !array)
        return;
    struct semantic_field field = {store_printable(checker, instance->type->provider),
                                   store_printable(checker, instance->type->name), array};
    if (array)
        checker->is_out_of_memory |= !ARRAY_PUSH(&checker->report->fields_checked, field);
    for (size_t i = 0; i < instance->block->field_count; i++) {
        field.name = instance->block->fields[i];
        if (fields >> i & 1)
            checker->is_out_of_memory |= !ARRAY_PUSH(&checker->report->fields_checked, field);
    }
}

static void report_instance(struct checker *checker, size_t index, const char *incomplete)
{
    struct statement_instance *instance = checker->instances.items[index];
    if (instance->runs)
        instance->checked = *instance->runs - *instance->unjudged;
    size_t owner = instance->block->invariant;
    bool is_used = checker->was_read.items[index];
    if (owner == SIZE_MAX) {
        if (is_used && !incomplete)
            list_fields(checker, instance, instance->statement->value_fields);
        return;
    }
    const struct invariant *invariant = &checker->invariants->all.items[owner];
    struct semantic_verdict *verdict = &checker->report->verdicts[owner];
    uint64_t checked = instance->checked < invariant->least_checks ? 0 : instance->checked;
    if (verdict->not_applicable || (checked == 0 && !is_used))
        return;
    list_fields(checker, instance, instance->statement->value_fields);
    verdict->checked += checked;
    uint64_t tolerated = invariant->tolerated;
    if (invariant->least_checks > 0)
        tolerated = checked - checked / 10 - 1;
    if (checked > 0 && instance->violations.count > tolerated)
        add_violation(checker, invariant, instance, &instance->violations);
}

void checker_finish(struct checker *checker)
{
    const struct invariants *invariants = checker->invariants;
    struct semantic_verdict *verdicts = checker->report->verdicts;
    const char *incomplete = why_incomplete(checker);
    checker->ordered.evaluation.event = NULL;
    checker_report_version(checker);
    resolve_all_references(checker);
    for (size_t i = 0; i < invariants->all.count; i++) {
        verdicts[i].not_applicable = why_not_applicable(checker, i, incomplete);
        if (!verdicts[i].not_applicable && invariants->all.items[i].disjoint != SIZE_MAX)
            check_overlaps(checker, &invariants->all.items[i], &verdicts[i]);
    }
    for (size_t i = 1; i < checker->instances.count; i++)
        report_instance(checker, i, incomplete);
    for (size_t i = 0; i < invariants->all.count; i++) {
        if (verdicts[i].checked == 0 && !verdicts[i].not_applicable)
            verdicts[i].not_applicable = "the trace has too few events that it can judge";
    }
}

void semantic_report_free(struct semantic_report *report)
{
    free(report->violations.items);
    free(report->fields_checked.items);
    arena_free(&report->arena);
    *report = (struct semantic_report){0};
}
