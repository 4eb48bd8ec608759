// Runs the statements. An event is sorted by time only if one of them needs that.
#include "semantic/checker.h"

#include "trace/order.h"

#include <stdlib.h>
#include <string.h>

enum {
    TABLES_MEMORY_LIMIT = 96 << 20, // bytes
    MOST_PENDING = 1 << 17,         // for one statement; later references are not checked
};

static const struct expression *find_blamed_field(const struct expression *expression,
                                                  const char *blamed)
{
    if (expression->operation == OP_ITEM ||
        (expression->source && strcmp(expression->source, blamed) == 0))
        return expression;
    const struct expression *found = NULL;
    for (size_t i = 0; !found && i < expression->operand_count; i++)
        found = find_blamed_field(expression->operands[i], blamed);
    return found;
}

static void describe_violation(struct checker *checker, const struct statement *statement,
                               const struct expression *blamed, struct violation_stats *stats)
{
    struct evaluation *evaluation = &checker->evaluation;
    struct text text = {0};
    text_append_safely(&text, evaluation->event->type->name);
    text_append_char(&text, ':');
    evaluate_explain(evaluation, statement->value, &text);
    if (statement->row)
        evaluate_explain(evaluation, statement->row, &text);
    stats->message = checker_store(checker, &text);
    struct datum value = blamed ? evaluate(evaluation, blamed) : (struct datum){0};
    if (value.kind == DATUM_TEXT)
        text_append_printable(&text, value.text, value.length);
    else if (blamed)
        evaluate_format(evaluation, blamed, &text);
    stats->value = checker_store(checker, &text);
}

// Sessions turn their events on and off one by one, so near the ends of a trace one of a pair may
// be missing.
static void note_violation(struct checker *checker, struct statement_instance *instance)
{
    uint32_t between = checker->invariants->all.items[instance->block->invariant].between;
    struct invariant_state *state = &checker->states[instance->block->invariant];
    if (between & ~state->seen)
        return;
    struct violation_stats *stats = between ? &instance->unconfirmed : &instance->violations;
    state->unseen = state->unseen ? state->unseen : between;
    const struct expression *blamed =
        find_blamed_field(instance->statement->value, instance->statement->blamed);
    if (stats->count == 0 && instance->violations.count == 0)
        describe_violation(checker, instance->statement, blamed, stats);
    violation_stats_add(stats, checker->evaluation.event->offset,
                        blamed ? evaluate(&checker->evaluation, blamed) : (struct datum){0});
}

static void confirm_violations(struct checker *checker, size_t invariant)
{
    ARRAY_FOR_EACH(struct statement_instance, instance, &checker->instances) {
        if (instance->unconfirmed.count == 0 || instance->block->invariant != invariant)
            continue;
        if (instance->violations.count == 0)
            instance->violations = instance->unconfirmed;
        else
            instance->violations.count += instance->unconfirmed.count;
        instance->unconfirmed = (struct violation_stats){0};
    }
}

static void note_boundary(struct checker *checker, const struct boundary *boundary)
{
    struct invariant_state *state = &checker->states[boundary->invariant];
    if (state->unseen && !(state->unseen & ~boundary->needs))
        confirm_violations(checker, boundary->invariant);
    state->unseen &= ~boundary->needs;
}

static void run_require(struct checker *checker, struct statement_instance *instance)
{
    uint32_t outcome =
        range_plan_run(&checker->tests, instance->requirement_plan, &checker->evaluation);
    struct datum verdict = {DATUM_INTEGER, .integer = outcome == PLAN_TRUE};
    if (outcome == PLAN_NONE)
        verdict = evaluate(&checker->evaluation, instance->statement->value);
    if (verdict.kind == DATUM_UNKNOWN)
        return;
    instance->checked++;
    if (verdict.kind == DATUM_TEXT ? verdict.length == 0 : verdict.integer == 0)
        note_violation(checker, instance);
}

static void run_refer(struct checker *checker, struct statement_instance *instance)
{
    const struct statement *statement = instance->statement;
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
    if (is_found || (instance->pending.count < MOST_PENDING &&
                     table_insert(&instance->pending, key, checker->evaluation.event->offset,
                                  &checker->bytes_left)))
        instance->checked++;
}

// `row` is the row that the instance before wrote to, if it did. Returns the one that this wrote
// to.
static struct table_row *run_write(struct checker *checker, struct statement_instance *instance,
                                   struct table_row *row)
{
    const struct statement *statement = instance->statement;
    struct evaluation *evaluation = &checker->evaluation;
    bool has_row = instance->shares_row && row;
    uint64_t key = 0;
    if (!has_row && !evaluate_key(evaluation, statement->row, &key))
        return NULL;
    struct datum value = {.kind = DATUM_UNKNOWN};
    if (statement->value)
        value = evaluate(evaluation, statement->value);
    if (!has_row)
        row = table_insert(&checker->tables[statement->row->slot], key, evaluation->event->offset,
                           &checker->bytes_left);
    if (!row || !statement->value)
        return row;
    struct cell *cell = &row->cells[statement->row->column];
    if (statement->kind == STATEMENT_SET || cell->kind == DATUM_UNKNOWN) {
        *cell = datum_to_cell(value, (size_t)(instance - checker->instances.items));
        if (statement->row->slot == checker->runtime_table)
            checker_note_runtime(checker, statement->row, value);
    } else if (value.kind != DATUM_UNKNOWN) {
        instance->checked++;
        checker->was_read.items[cell->writer] = true;
        if (!datum_equals(value, datum_of_cell(*cell)))
            note_violation(checker, instance);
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
        struct statement_instance *instance = &checker->instances.items[*index];
        if (instance->pending.count > 0 && instance->statement->row->slot == table)
            table_remove(&instance->pending, key);
    }
}

// A condition that is NULL holds.
static inline bool holds(struct checker *checker, const struct expression *condition, uint32_t plan)
{
    uint32_t outcome = range_plan_run(&checker->tests, plan, &checker->evaluation);
    return outcome == PLAN_NONE ? evaluate_holds(&checker->evaluation, condition)
                                : outcome == PLAN_TRUE;
}

static void run_statements(struct checker *checker, const struct binding *binding)
{
    if (!holds(checker, binding->block->condition, binding->condition_plan))
        return;
    struct table_row *row = NULL;
    FOR_EACH(struct statement_instance, instance,
             &checker->instances.items[binding->first_instance], binding->instance_count) {
        const struct statement *statement = instance->statement;
        uint64_t key;
        if (!holds(checker, statement->condition, instance->condition_plan))
            continue;
        if (statement->kind == STATEMENT_REQUIRE)
            run_require(checker, instance);
        else if (statement->kind == STATEMENT_SET || statement->kind == STATEMENT_AGREE)
            row = run_write(checker, instance, row);
        else if (statement->kind == STATEMENT_REFER)
            run_refer(checker, instance);
        else if (statement->kind == STATEMENT_CLEAR)
            table_clear(&checker->tables[statement->row->slot], &checker->bytes_left);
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
        run_statements(checker, binding);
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
        run_statements(checker, binding);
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
    for (size_t i = 0; i < bound->boundary_count; i++)
        note_boundary(checker, &checker->boundary.items[bound->first_boundary + i]);
    for (size_t i = 0; i < bound->binding_count; i++) {
        const struct binding *binding = &checker->bindings.items[bound->first_binding + i];
        if (!binding->is_for_stack)
            run_binding(checker, binding);
    }
    for (size_t i = 0; i < bound->boundary_count; i++) {
        const struct boundary *boundary = &checker->boundary.items[bound->first_boundary + i];
        checker->states[boundary->invariant].seen |= boundary->needs;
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
            run_statements(checker, binding);
        }
    }
    evaluation->item = NULL;
}

// Sees each event as it is read, and returns whether it must be handled in time order.
static bool on_event_read(void *context, const struct nettrace_event *event)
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
    return ARRAY_PUSH(&checker->instances, (struct statement_instance){0}) &&
           ARRAY_PUSH(&checker->was_read, false);
}

static void release(struct checker *checker)
{
    for (size_t i = 0; checker->tables && i < checker->invariants->tables.count; i++)
        table_clear(&checker->tables[i], &checker->bytes_left);
    ARRAY_FOR_EACH(struct statement_instance, instance, &checker->instances)
        table_clear(&instance->pending, &checker->bytes_left);
    free(checker->types.items);
    free(checker->bindings.items);
    free(checker->instances.items);
    free(checker->was_read.items);
    free(checker->boundary.items);
    free(checker->referrers.items);
    free(checker->tests.items);
    nettrace_payload_free(&checker->payload);
}

bool semantic_check(const struct invariants *invariants, struct nettrace_reader *reader,
                    const struct semantic_options *options, struct semantic_report *report,
                    struct error *error)
{
    struct checker checker = {invariants, options, nettrace_reader_summary(reader), report,
                              .bytes_left = TABLES_MEMORY_LIMIT};
    struct nettrace_order order = {.reader = reader, .wants = on_event_read, .context = &checker};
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
