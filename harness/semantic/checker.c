// Runs the statements. An event waits for its turn in time only if one of them needs that.
#include "semantic/checker.h"

#include "trace/order.h"

#include <stdlib.h>
#include <string.h>

enum {
    TABLES_ROOM = 96 << 20, // bytes
    MOST_PENDING = 1 << 17, // for one site; later references are not checked
};

static const struct expression *find_subject(const struct expression *expression,
                                             const char *subject)
{
    if (expression->operation == OP_ITEM ||
        (expression->source && strcmp(expression->source, subject) == 0))
        return expression;
    const struct expression *found = NULL;
    for (size_t i = 0; !found && i < expression->operand_count; i++)
        found = find_subject(expression->operands[i], subject);
    return found;
}

static void describe_violation(struct checker *checker, const struct statement *statement,
                               const struct expression *subject, struct tally *tally)
{
    struct evaluation *evaluation = &checker->evaluation;
    struct text text = {0};
    text_append_safely(&text, evaluation->event->type->name);
    text_append_char(&text, ':');
    evaluate_explain(evaluation, statement->value, &text);
    if (statement->row)
        evaluate_explain(evaluation, statement->row, &text);
    tally->message = checker_keep(checker, &text);
    struct datum value = subject ? evaluate(evaluation, subject) : (struct datum){0};
    if (value.kind == DATUM_TEXT)
        text_append_printable(&text, value.text, value.length);
    else if (subject)
        evaluate_format(evaluation, subject, &text);
    tally->value = checker_keep(checker, &text);
}

// Sessions turn their events on and off one by one, so near the ends of a trace one of a pair may
// be missing.
static void note_violation(struct checker *checker, struct site *site)
{
    uint32_t between = checker->invariants->all.items[site->block->invariant].between;
    struct invariant_state *state = &checker->states[site->block->invariant];
    if (between & ~state->seen)
        return;
    struct tally *tally = between ? &site->doubtful : &site->violations;
    state->unseen = state->unseen ? state->unseen : between;
    const struct expression *subject =
        find_subject(site->statement->value, site->statement->subject);
    if (tally->count == 0 && site->violations.count == 0)
        describe_violation(checker, site->statement, subject, tally);
    tally_add(tally, checker->evaluation.event->offset,
              subject ? evaluate(&checker->evaluation, subject) : (struct datum){0});
}

static void confirm_violations(struct checker *checker, size_t invariant)
{
    ARRAY_FOR_EACH(struct site, site, &checker->sites) {
        if (site->doubtful.count == 0 || site->block->invariant != invariant)
            continue;
        if (site->violations.count == 0)
            site->violations = site->doubtful;
        else
            site->violations.count += site->doubtful.count;
        site->doubtful = (struct tally){0};
    }
}

static void note_awaited(struct checker *checker, const struct awaited *awaited)
{
    struct invariant_state *state = &checker->states[awaited->invariant];
    if (state->unseen && !(state->unseen & ~awaited->needs))
        confirm_violations(checker, awaited->invariant);
    state->unseen &= ~awaited->needs;
}

static void run_require(struct checker *checker, struct site *site)
{
    uint32_t outcome =
        range_plan_run(&checker->tests, site->requirement_plan, &checker->evaluation);
    struct datum verdict = {DATUM_INTEGER, .integer = outcome == PLAN_TRUE};
    if (outcome == PLAN_NONE)
        verdict = evaluate(&checker->evaluation, site->statement->value);
    if (verdict.kind == DATUM_UNKNOWN)
        return;
    site->checked++;
    if (verdict.kind == DATUM_TEXT ? verdict.length == 0 : verdict.integer == 0)
        note_violation(checker, site);
}

static void run_refer(struct checker *checker, struct site *site)
{
    const struct statement *statement = site->statement;
    uint64_t key;
    if (statement->value) {
        struct datum address = evaluate(&checker->evaluation, statement->value);
        if (address.kind != DATUM_INTEGER)
            return;
        key = (uint64_t)address.integer;
    } else if (!evaluate_key(&checker->evaluation, statement->row, &key)) {
        return;
    }
    bool is_found = !statement->value && table_find(&checker->tables[statement->row->slot], key);
    if (is_found ||
        (site->pending.count < MOST_PENDING &&
         table_insert(&site->pending, key, checker->evaluation.event->offset, &checker->room)))
        site->checked++;
}

// `row` is the row that the site before wrote to, if it did. Returns the one that this wrote to.
static struct table_row *run_write(struct checker *checker, struct site *site,
                                   struct table_row *row)
{
    const struct statement *statement = site->statement;
    struct evaluation *evaluation = &checker->evaluation;
    bool has_row = site->shares_row && row;
    uint64_t key = 0;
    if (!has_row && !evaluate_key(evaluation, statement->row, &key))
        return NULL;
    struct datum value = {.kind = DATUM_UNKNOWN};
    if (statement->value)
        value = evaluate(evaluation, statement->value);
    if (!has_row)
        row = table_insert(&checker->tables[statement->row->slot], key, evaluation->event->offset,
                           &checker->room);
    if (!row || !statement->value)
        return row;
    struct cell *cell = &row->cells[statement->row->column];
    if (statement->kind == STATEMENT_SET || cell->kind == DATUM_UNKNOWN) {
        *cell = datum_to_cell(value, (size_t)(site - checker->sites.items));
        if (statement->row->slot == checker->runtime_table)
            checker_note_runtime(checker, statement->row, value);
    } else if (value.kind != DATUM_UNKNOWN) {
        site->checked++;
        checker->was_read.items[cell->writer] = true;
        if (!datum_equals(value, datum_of_cell(*cell)))
            note_violation(checker, site);
    }
    return row;
}

// What was referred to before it was defined has been found, even if it is gone by the end.
static void run_drop(struct checker *checker, size_t table, uint64_t key)
{
    if (!table_find(&checker->tables[table], key))
        return;
    table_remove(&checker->tables[table], key);
    ARRAY_FOR_EACH(const size_t, index, &checker->referrers) {
        struct site *site = &checker->sites.items[*index];
        if (site->pending.count > 0 && site->statement->row->slot == table)
            table_remove(&site->pending, key);
    }
}

// A condition that is NULL holds.
static inline bool holds(struct checker *checker, const struct expression *condition, uint32_t plan)
{
    uint32_t outcome = range_plan_run(&checker->tests, plan, &checker->evaluation);
    return outcome == PLAN_NONE ? evaluate_holds(&checker->evaluation, condition)
                                : outcome == PLAN_TRUE;
}

static void run_sites(struct checker *checker, const struct binding *binding)
{
    if (!holds(checker, binding->block->condition, binding->condition_plan))
        return;
    struct table_row *row = NULL;
    FOR_EACH(struct site, site, &checker->sites.items[binding->first_site], binding->site_count) {
        const struct statement *statement = site->statement;
        uint64_t key;
        if (!holds(checker, statement->condition, site->condition_plan))
            continue;
        if (statement->kind == STATEMENT_REQUIRE)
            run_require(checker, site);
        else if (statement->kind == STATEMENT_SET || statement->kind == STATEMENT_AGREE)
            row = run_write(checker, site, row);
        else if (statement->kind == STATEMENT_REFER)
            run_refer(checker, site);
        else if (statement->kind == STATEMENT_CLEAR)
            table_clear(&checker->tables[statement->row->slot], &checker->room);
        else if (evaluate_key(&checker->evaluation, statement->row, &key))
            run_drop(checker, statement->row->slot, key);
    }
}

static void run_binding(struct checker *checker, const struct binding *binding)
{
    struct evaluation *evaluation = &checker->evaluation;
    evaluation->places = binding->places;
    evaluation->item = NULL;
    if (binding->path_length == 0) {
        run_sites(checker, binding);
        return;
    }
    const struct nettrace_value *each = &checker->payload.root;
    for (size_t i = 0; i < binding->path_length; i++)
        each = &each->children.items[binding->path[i]];
    bool is_array = each->kind == NETTRACE_ARRAY;
    size_t count = is_array ? each->children.count : each->kind == NETTRACE_OBJECT;
    for (evaluation->index = 0; evaluation->index < count; evaluation->index++) {
        evaluation->item = is_array ? &each->children.items[evaluation->index] : each;
        if (evaluation->item->kind == NETTRACE_OBJECT)
            evaluation->scopes[1] = evaluation->item->children.items;
        run_sites(checker, binding);
    }
}

static void run_event(struct checker *checker, const struct nettrace_event *event)
{
    const struct bound_type *bound = &checker->types.items[event->type->index];
    const struct semantic_options *options = checker->options;
    struct error unused; // a payload that does not decode is the reader's to report
    bool is_decoded = (!bound->needs_payload && !options->alter) ||
                      nettrace_payload_decode(&checker->payload, event, &unused);
    if (!is_decoded && bound->needs_payload) {
        checker->has_unreadable_events |= bound->needs_order;
        return;
    }
    if (options->alter && !options->alter(options->context, event, &checker->payload.root))
        return;
    checker->evaluation.event = event;
    checker->evaluation.scopes[0] = checker->payload.root.children.items;
    for (size_t i = 0; i < bound->awaited_count; i++)
        note_awaited(checker, &checker->awaited.items[bound->first_awaited + i]);
    for (size_t i = 0; i < bound->binding_count; i++) {
        const struct binding *binding = &checker->bindings.items[bound->first_binding + i];
        if (!binding->is_for_stack)
            run_binding(checker, binding);
    }
    for (size_t i = 0; i < bound->awaited_count; i++) {
        const struct awaited *awaited = &checker->awaited.items[bound->first_awaited + i];
        checker->states[awaited->invariant].seen |= awaited->needs;
    }
}

static bool is_new_stack(struct checker *checker, const struct nettrace_event *event)
{
    uint64_t hash = event->type->index;
    for (size_t i = 0; i < event->stack_depth; i++)
        hash = (hash << 7 | hash >> 57) + event->stack[i];
    uint64_t *place = &checker->stacks[(hash * 0x9e3779b97f4a7c15 >> 32) % STACKS_REMEMBERED];
    bool is_new = *place != hash;
    *place = hash;
    return is_new;
}

static void run_stack(struct checker *checker, const struct bound_type *bound,
                      const struct nettrace_event *event)
{
    static const struct nettrace_field frame_field = {.name = "$item"};
    struct evaluation *evaluation = &checker->evaluation;
    struct nettrace_value frame = {.field = &frame_field, .kind = NETTRACE_POINTER};
    evaluation->event = event;
    evaluation->item = &frame;
    FOR_EACH(const struct binding, binding, &checker->bindings.items[bound->first_binding],
             bound->binding_count) {
        for (size_t i = 0; binding->is_for_stack && i < event->stack_depth; i++) {
            frame.number = event->stack[i];
            evaluation->index = i;
            run_sites(checker, binding);
        }
    }
    evaluation->item = NULL;
}

// Sees each event as it is read, and returns whether it must wait for its turn.
static bool arrive(void *context, const struct nettrace_event *event)
{
    struct checker *checker = context;
    size_t index = event->type->index;
    const struct bound_type *bound =
        index < checker->types.count ? &checker->types.items[index] : NULL;
    if (!bound || !bound->is_bound) {
        bound = checker->is_out_of_memory ? NULL : checker_bind(checker, event->type);
        checker->evaluation.was_read = checker->was_read.items;
        checker->is_out_of_memory = !bound;
    }
    if (checker->is_out_of_memory)
        return false;
    if (bound->needs_stack && event->stack_depth > 0 && is_new_stack(checker, event))
        run_stack(checker, bound, event);
    if (!bound->needs_order && bound->binding_count > 0)
        run_event(checker, event);
    return bound->needs_order;
}

static bool start(struct checker *checker)
{
    const struct invariants *invariants = checker->invariants;
    struct arena *arena = &checker->report->arena;
    checker->report->verdicts =
        arena_allocate(arena, invariants->all.count, sizeof *checker->report->verdicts);
    checker->states = arena_allocate(arena, invariants->all.count, sizeof *checker->states);
    struct table *tables = arena_allocate(arena, invariants->tables.count, sizeof *tables);
    if (!checker->report->verdicts || !checker->states || !tables)
        return false;
    checker->tables = tables;
    for (size_t i = 0; i < invariants->tables.count; i++)
        tables[i].column_count = invariants->tables.items[i].column_count;
    checker->evaluation = (struct evaluation){.header = &checker->summary->header,
                                              .tables = tables,
                                              .is_from_start = checker->options->is_from_start};
    checker_preset_runtime(checker);
    return ARRAY_PUSH(&checker->sites, (struct site){0}) && ARRAY_PUSH(&checker->was_read, false);
}

static void release(struct checker *checker)
{
    for (size_t i = 0; checker->tables && i < checker->invariants->tables.count; i++)
        table_clear(&checker->tables[i], &checker->room);
    ARRAY_FOR_EACH(struct site, site, &checker->sites)
        table_clear(&site->pending, &checker->room);
    free(checker->types.items);
    free(checker->bindings.items);
    free(checker->sites.items);
    free(checker->was_read.items);
    free(checker->awaited.items);
    free(checker->referrers.items);
    free(checker->tests.items);
    nettrace_payload_free(&checker->payload);
}

bool semantic_check(const struct invariants *invariants, struct nettrace_reader *reader,
                    const struct semantic_options *options, struct semantic_report *report,
                    struct error *error)
{
    struct checker checker = {invariants, options, nettrace_reader_summary(reader), report,
                              .room = TABLES_ROOM};
    struct nettrace_order order = {.reader = reader, .wants = arrive, .context = &checker};
    checker.is_out_of_memory = !start(&checker);
    const struct nettrace_event *event;
    while (!checker.is_out_of_memory && nettrace_order_next(&order, &event) == NETTRACE_EVENT) {
        checker.is_out_of_order |= event->timestamp < checker.last_time;
        checker.last_time = event->timestamp;
        run_event(&checker, event);
    }
    checker.is_out_of_memory |= order.out_of_memory;
    nettrace_order_free(&order);
    if (!checker.is_out_of_memory)
        checker_finish(&checker);
    release(&checker);
    return !checker.is_out_of_memory || FAIL_MEMORY(error);
}
