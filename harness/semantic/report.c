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

const char *checker_keep(struct checker *checker, struct text *text)
{
    const char *copy = arena_copy(&checker->report->arena, text_string(text), text->length);
    checker->is_out_of_memory |= !copy || text->failed;
    text_free(text);
    return copy ? copy : "";
}

static const char *keep_safely(struct checker *checker, const char *string)
{
    struct text text = {0};
    text_append_safely(&text, string);
    return checker_keep(checker, &text);
}

void tally_add(struct tally *tally, uint64_t offset, struct datum value)
{
    double number = value.kind == DATUM_REAL ? value.real : (double)value.integer;
    bool is_numeric = (value.kind == DATUM_INTEGER || value.kind == DATUM_REAL) && isfinite(number);
    if (tally->count++ == 0) {
        tally->offset = offset;
        tally->least = tally->most = number;
        tally->is_numeric = true;
    }
    tally->least = fmin(tally->least, number);
    tally->most = fmax(tally->most, number);
    tally->is_numeric &= is_numeric;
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
        if (!row || row->cells[start_column].kind != DATUM_INTEGER ||
            row->cells[size_column].kind != DATUM_INTEGER)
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

static void describe_reference(struct checker *checker, struct site *site,
                               const struct table_row *first)
{
    const struct statement *statement = site->statement;
    struct text text = {0};
    if (statement->value || statement->row->operand_count == 1)
        text_format(&text, first->key == 0 ? "0" : "0x%" PRIx64, first->key);
    site->violations.offset = first->offset;
    site->violations.value = checker_keep(checker, &text);
    text_append_safely(&text, site->type->name);
    text_format(&text, ": %s %s is not %s the trace's %s",
                *statement->subject ? statement->subject : "the address", site->violations.value,
                statement->value ? "inside" : "among",
                checker->invariants->tables.items[statement->row->slot].name);
    site->violations.message = checker_keep(checker, &text);
}

static void resolve_references(struct checker *checker, struct site *site,
                               const range_array *ranges)
{
    const struct table *table = &checker->tables[site->statement->row->slot];
    const struct table_row *first = NULL;
    for (size_t i = 0; i < site->pending.capacity; i++) {
        const struct table_row *row = table_at(&site->pending, i);
        if (!row || (site->statement->value ? is_inside(ranges, row->key)
                                            : table_find(table, row->key) != NULL))
            continue;
        first = first && first->offset < row->offset ? first : row;
        tally_add(&site->violations, row->offset,
                  (struct datum){DATUM_INTEGER, .integer = (int64_t)row->key});
    }
    if (first)
        describe_reference(checker, site, first);
}

static void resolve_all_references(struct checker *checker)
{
    range_array ranges = {0};
    for (size_t table = 0; table < checker->invariants->tables.count; table++) {
        bool is_listed = false;
        ARRAY_FOR_EACH(const size_t, index, &checker->referrers) {
            struct site *site = &checker->sites.items[*index];
            if (site->statement->row->slot != table || site->pending.count == 0)
                continue;
            if (site->statement->value && !is_listed)
                list_ranges(checker, table, &ranges);
            is_listed |= site->statement->value != NULL;
            resolve_references(checker, site, &ranges);
        }
    }
    free(ranges.items);
}

static void add_violation(struct checker *checker, const struct invariant *invariant,
                          const struct site *site, const struct tally *tally)
{
    struct semantic_report *report = checker->report;
    const char *requirement = site->statement->source;
    if (site->statement->kind == STATEMENT_SET)
        requirement = "ranges that do not overlap";
    report->verdicts[invariant - checker->invariants->all.items].violations += tally->count;
    struct semantic_violation violation = {invariant,
                                           keep_safely(checker, site->type->provider),
                                           keep_safely(checker, site->type->name),
                                           site->statement->subject,
                                           requirement,
                                           tally->count,
                                           site->checked > tally->count ? site->checked
                                                                        : tally->count,
                                           tally->offset,
                                           tally->message,
                                           tally->value,
                                           tally->least,
                                           tally->most,
                                           tally->is_numeric};
    checker->is_out_of_memory |= !ARRAY_PUSH(&report->violations, violation);
}

static void check_overlaps(struct checker *checker, const struct invariant *invariant,
                           struct semantic_verdict *verdict)
{
    range_array ranges = {0};
    struct tally tally = {0};
    const struct range *first = NULL;
    list_ranges(checker, invariant->disjoint, &ranges);
    for (size_t i = 1; i < ranges.count; i++) {
        const struct range *range = &ranges.items[i - 1];
        verdict->checked++;
        if (range->end <= range[1].start)
            continue;
        first = first ? first : range;
        tally_add(&tally, range->offset,
                  (struct datum){DATUM_INTEGER, .integer = (int64_t)(range->end - range->start)});
    }
    if (first) {
        struct site site = checker->sites.items[first->writer];
        struct text text = {0};
        text_format(&text, "%" PRIu64, first->end - first->start);
        tally.value = checker_keep(checker, &text);
        text_append_safely(&text, site.type->name);
        text_format(&text, ": the %s bytes from 0x%" PRIx64 " overlap the range from 0x%" PRIx64,
                    tally.value, first->start, first[1].start);
        tally.message = checker_keep(checker, &text);
        site.checked = ranges.count;
        add_violation(checker, invariant, &site, &tally);
    }
    free(ranges.items);
}

static bool has_several_processes(const struct nettrace_summary *summary)
{
    ARRAY_FOR_EACH(const struct nettrace_thread, thread, &summary->threads) {
        if (thread->process != summary->threads.items->process)
            return true;
    }
    return false;
}

// Why events cannot be compared with one another, or NULL.
static const char *find_gap(const struct checker *checker)
{
    if (checker->summary->lost > 0)
        return "the trace lost events";
    if (checker->options->may_lack_events)
        return checker->options->may_lack_events;
    if (!checker->summary->has_end_marker)
        return "the trace is not whole";
    if (checker->has_unreadable_events)
        return "some events cannot be decoded";
    if (checker->is_out_of_order)
        return "the events cannot be put in time order";
    for (size_t i = 0; i < checker->invariants->tables.count; i++) {
        if (checker->tables[i].is_incomplete)
            return "the trace has more live objects than the check can hold";
    }
    return NULL;
}

static const char *find_obstacle(struct checker *checker, size_t index, const char *gap)
{
    const struct invariant *invariant = &checker->invariants->all.items[index];
    for (size_t i = 0; i < invariant->need_count; i++) {
        if (checker->states[index].seen >> i & 1)
            continue;
        struct text text = {0};
        text_format(&text, "the trace has no %s", *invariant->needs[i].events);
        return checker_keep(checker, &text);
    }
    if (invariant->reads_tables && gap && !invariant->is_for_any_subset)
        return gap;
    if (invariant->reads_tables && has_several_processes(checker->summary))
        return "the trace is of several processes";
    FOR_EACH(const struct condition_of_use, condition, invariant->conditions,
             invariant->condition_count) {
        if (!evaluate_holds(&checker->evaluation, condition->holds))
            return condition->otherwise;
    }
    return NULL;
}

static void list_fields(struct checker *checker, const struct site *site, uint64_t fields)
{
    const char *array = site->statement->subject == site->block->each ? site->block->each : NULL;
    if (fields == 0 && !array)
        return;
    struct semantic_field field = {keep_safely(checker, site->type->provider),
                                   keep_safely(checker, site->type->name), array};
    if (array)
        checker->is_out_of_memory |= !ARRAY_PUSH(&checker->report->fields_checked, field);
    for (size_t i = 0; i < site->block->field_count; i++) {
        field.name = site->block->fields[i];
        if (fields >> i & 1)
            checker->is_out_of_memory |= !ARRAY_PUSH(&checker->report->fields_checked, field);
    }
}

static void report_site(struct checker *checker, size_t index, const char *gap)
{
    const struct site *site = &checker->sites.items[index];
    size_t owner = site->block->invariant;
    bool is_used = checker->was_read.items[index];
    if (owner == SIZE_MAX) {
        if (is_used && !gap)
            list_fields(checker, site, site->statement->subject_fields);
        return;
    }
    const struct invariant *invariant = &checker->invariants->all.items[owner];
    struct semantic_verdict *verdict = &checker->report->verdicts[owner];
    uint64_t checked = site->checked < invariant->least_checks ? 0 : site->checked;
    if (verdict->not_applicable || (checked == 0 && !is_used))
        return;
    list_fields(checker, site, site->statement->subject_fields);
    verdict->checked += checked;
    uint64_t tolerated = invariant->tolerated;
    if (invariant->least_checks > 0)
        tolerated = checked - checked / 10 - 1;
    if (checked > 0 && site->violations.count > tolerated)
        add_violation(checker, invariant, site, &site->violations);
}

void checker_finish(struct checker *checker)
{
    const struct invariants *invariants = checker->invariants;
    struct semantic_verdict *verdicts = checker->report->verdicts;
    const char *gap = find_gap(checker);
    checker->evaluation.event = NULL;
    checker_report_version(checker);
    resolve_all_references(checker);
    for (size_t i = 0; i < invariants->all.count; i++) {
        verdicts[i].not_applicable = find_obstacle(checker, i, gap);
        if (!verdicts[i].not_applicable && invariants->all.items[i].disjoint != SIZE_MAX)
            check_overlaps(checker, &invariants->all.items[i], &verdicts[i]);
    }
    for (size_t i = 1; i < checker->sites.count; i++)
        report_site(checker, i, gap);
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
