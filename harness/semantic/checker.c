// Reads a trace, and gives each event to the program of its type.
#include "nettrace/unicode.h"
#include "semantic/execute.h"

#include <stdlib.h>
#include <string.h>

enum {
    TABLES_MEMORY_LIMIT = 80 << 20, // bytes
    STACKS_MEMORY_LIMIT = 16 << 20,
    RECENT_STACKS = 1 << 12,
    MOST_STACKS = 1 << 17, // that are remembered; any other is checked whenever it is defined
};

// The stacks that have been checked, each for one event type.
struct checked_stacks {
    uint64_t recent[RECENT_STACKS]; // by serial number
    struct table hashes;
};

static bool decode(struct machine *machine)
{
    struct error unused; // a payload that does not decode is the reader's to report
    bool is_decoded =
        nettrace_payload_decode(&machine->payload, machine->evaluation.event, &unused);
    machine->evaluation.scopes[0] = machine->payload.root.children.items;
    return is_decoded;
}

static void describe_violation(struct machine *machine, const struct statement_instance *instance,
                               struct violation_stats *stats)
{
    struct checker *checker = machine->checker;
    const struct statement *statement = instance->statement;
    struct evaluation *evaluation = &machine->evaluation;
    if (machine == &checker->unordered)
        event_queue_wait(&checker->queue);
    // What was read in place fits its layout, unless the statement reads no field.
    if (checker->types.items[instance->type->index].is_in_place && !decode(machine) &&
        statement->fields) {
        stats->message = stats->value = "";
        return;
    }
    evaluation->places = instance->binding->places;
    struct text text = {0};
    text_append_safely(&text, instance->type->name);
    text_append_char(&text, ':');
    evaluate_explain(evaluation, statement->value, &text);
    if (statement->row)
        evaluate_explain(evaluation, statement->row, &text);
    stats->message = checker_store(checker, &text);
    struct scalar value = instance->blamed ? evaluate(evaluation, instance->blamed) : SCALAR_NONE;
    if (value.kind == SCALAR_TEXT)
        text_append_printable(&text, value.text, value.length);
    else if (instance->blamed)
        evaluate_format(evaluation, instance->blamed, &text);
    stats->value = checker_store(checker, &text);
}

// Sessions turn their events on and off one by one, so near the ends of a trace one of a pair may
// be missing.
void machine_note_violation(struct machine *machine, struct statement_instance *instance)
{
    struct checker *checker = machine->checker;
    uint32_t between = checker->invariants->all.items[instance->block->invariant].between;
    struct violation_stats *stats = &instance->violations;
    if (between) {
        struct invariant_state *state = &checker->states[instance->block->invariant];
        if (between & ~state->seen)
            return;
        state->unseen = state->unseen ? state->unseen : between;
        stats = &instance->unconfirmed;
        if (stats->count == 0) {
            instance->next_unconfirmed = state->first_unconfirmed;
            state->first_unconfirmed = instance;
        }
    }
    if (stats->count == 0 && instance->violations.count == 0)
        describe_violation(machine, instance, stats);
    violation_stats_add(stats, machine->evaluation.event->offset,
                        instance->blamed ? *instance->blamed_value : SCALAR_NONE);
}

static void confirm_violations(struct invariant_state *state)
{
    for (struct statement_instance *instance = state->first_unconfirmed; instance;
         instance = instance->next_unconfirmed) {
        if (instance->violations.count == 0)
            instance->violations = instance->unconfirmed;
        else
            instance->violations.count += instance->unconfirmed.count;
        instance->unconfirmed = (struct violation_stats){0};
    }
    state->first_unconfirmed = NULL;
}

static void run_between_boundaries(struct machine *machine, const struct bound_type *bound)
{
    struct checker *checker = machine->checker;
    const struct boundary *boundaries = &checker->boundary.items[bound->first_boundary];
    FOR_EACH(const struct boundary, boundary, boundaries, bound->boundary_count) {
        struct invariant_state *state = &checker->states[boundary->invariant];
        if (state->unseen && !(state->unseen & ~boundary->needs))
            confirm_violations(state);
        state->unseen &= ~boundary->needs;
    }
    machine_run(machine, bound->program);
    FOR_EACH(const struct boundary, boundary, boundaries, bound->boundary_count)
        checker->states[boundary->invariant].seen |= boundary->needs;
}

static inline void read_integers(struct member *member, const uint8_t *fields)
{
    for (; member; member = member->next) {
        const uint8_t *at = fields + member->offset;
        uint64_t number =
            member->size == 4 ? little_endian(at, 4) : little_endian(at, member->size);
        member->value.integer = (int64_t)((number ^ member->sign) - member->sign);
    }
}

// False if the payload does not fit its layout.
static bool read_parts(struct machine *machine, const struct part *part)
{
    const struct nettrace_event *event = machine->evaluation.event;
    // Three bytes of UTF-8 for each two of UTF-16, and a NUL.
    if (event->payload_size >= machine->characters.capacity / 2 &&
        !ARRAY_RESERVE(&machine->characters, 2 * (size_t)event->payload_size + 2)) {
        machine->is_out_of_memory = true;
        return false;
    }
    char *characters = machine->characters.items;
    struct cursor rest = {event->payload, event->payload + event->payload_size, false};
    for (; part->size <= cursor_left(&rest); part++) {
        read_integers(part->integers, rest.at);
        const uint8_t *start = rest.at += part->size;
        if (part->is_last)
            return rest.at == rest.end || part->may_have_more;
        cursor_terminated(&rest, 2);
        if (rest.failed)
            return false;
        if (!part->string)
            continue;
        struct cursor units = {start, rest.at - 2, false};
        bool needs_text = part->string->needs_text;
        size_t length = needs_text ? unicode_convert(units, 2, characters) : cursor_left(&units);
        part->string->value = scalar_text(characters, length);
        characters += needs_text ? length : 0;
    }
    return false;
}

__attribute__((always_inline)) static inline void run_event(struct machine *machine,
                                                            const struct bound_type *bound,
                                                            const struct nettrace_event *event)
{
    const struct part *parts = bound->parts;
    machine->evaluation.event = event;
    if (parts && parts->is_last && parts->size == event->payload_size) {
        read_integers(parts->integers, event->payload);
    } else if (parts ? !read_parts(machine, parts) : !bound->is_in_place && !decode(machine)) {
        machine->has_unreadable_events = true;
        return;
    }
    const struct semantic_options *options = machine->checker->options;
    if (!bound->is_in_place && options->alter &&
        !options->alter(options->context, event, &machine->payload.root))
        return;
    if (bound->boundary_count > 0)
        run_between_boundaries(machine, bound);
    else
        machine_run(machine, bound->program);
}

void checker_run_ordered(struct checker *checker, size_t type, struct nettrace_event *event)
{
    event->type = checker->types.items[type].type;
    run_event(&checker->ordered, &checker->types.items[type], event);
}

// A trace defines its stacks again after each sequence point.
static void check_stack(struct checker *checker, struct checked_stacks *stacks,
                        const struct nettrace_event *event)
{
    uint64_t hash = event->type->index;
    for (size_t i = 0; i < event->stack_depth; i++)
        hash = (hash << 7 | hash >> 57) + event->stack[i];
    if (table_find(&stacks->hashes, hash))
        return;
    size_t bytes_left = SIZE_MAX / 2;
    if (stacks->hashes.count < MOST_STACKS)
        table_insert(&stacks->hashes, hash, event->offset, &bytes_left);
    checker->unordered.evaluation.event = event;
    machine_run_stack(&checker->unordered, checker->types.items[event->type->index].stack_program);
}

static inline bool is_recent_stack(struct checked_stacks *stacks,
                                   const struct nettrace_event *event)
{
    uint64_t name = event->stack_serial + ((uint64_t)event->type->index << 40);
    uint64_t *recent =
        &stacks->recent[(event->stack_serial + 1021 * event->type->index) % RECENT_STACKS];
    if (*recent == name)
        return true;
    *recent = name;
    return false;
}

static bool bind_type(struct checker *checker, const struct nettrace_event *event)
{
    event_queue_wait(&checker->queue);
    checker->header = checker->summary->header;
    return checker_bind(checker, event);
}

// False when memory runs out.
static bool read_events(struct checker *checker, struct nettrace_reader *reader,
                        struct checked_stacks *stacks)
{
    const struct nettrace_summary *summary = checker->summary;
    struct event_queue *queue = &checker->queue;
    uint64_t sequence_points = 0, newest_time = 0;
    const struct semantic_options *options = checker->options;
    const struct nettrace_event *event;
    while (nettrace_reader_next(reader, &event) == NETTRACE_EVENT) {
        if (options->observe && !options->observe(options->context, event))
            return false;
        if (summary->sequence_point_count != sequence_points) {
            sequence_points = summary->sequence_point_count;
            queue->safe_time = newest_time;
        }
        newest_time = event->timestamp > newest_time ? event->timestamp : newest_time;
        if (event->is_sorted && event->timestamp > queue->safe_time)
            queue->safe_time = event->timestamp;
        size_t index = event->type->index;
        if ((index >= checker->types.count || !checker->types.items[index].type) &&
            !bind_type(checker, event))
            return false;
        const struct bound_type *bound = &checker->types.items[index];
        if (bound->stack_program && !is_recent_stack(stacks, event))
            check_stack(checker, stacks, event);
        if (!bound->is_ordered && bound->program)
            run_event(&checker->unordered, bound, event);
        else if (bound->is_ordered && !event_queue_add(queue, event))
            return false;
    }
    return true;
}

static bool start(struct checker *checker)
{
    const struct invariants *invariants = checker->invariants;
    struct arena *arena = &checker->arena;
    size_t table_count = invariants->tables.count;
    checker->report->verdicts = arena_allocate(&checker->report->arena, invariants->all.count,
                                               sizeof *checker->report->verdicts);
    checker->states = arena_allocate(arena, invariants->all.count, sizeof *checker->states);
    checker->referrers = arena_allocate(arena, table_count, sizeof(struct statement_instance *));
    checker->tables = arena_allocate(arena, table_count, sizeof *checker->tables);
    if (!checker->report->verdicts || !checker->states || !checker->referrers || !checker->tables ||
        !ARRAY_PUSH(&checker->instances, NULL) || !ARRAY_PUSH(&checker->was_read, false))
        return false;
    for (size_t i = 0; i < table_count; i++)
        checker->tables[i].column_count = invariants->tables.items[i].column_count;
    struct evaluation evaluation = {&checker->header, .tables = checker->tables,
                                    .was_read = checker->was_read.items,
                                    .is_from_start = checker->options->is_from_start,
                                    .is_in_scenario = checker->options->is_in_scenario};
    checker->unordered = (struct machine){checker, evaluation, .bytes_left = STACKS_MEMORY_LIMIT};
    checker->ordered = (struct machine){checker, evaluation, .bytes_left = TABLES_MEMORY_LIMIT};
    checker->queue = (struct event_queue){checker, .is_serial = checker->options->alter != NULL};
    checker_preset_runtime(checker);
    return true;
}

static void release(struct checker *checker)
{
    for (size_t i = 0; checker->tables && i < checker->invariants->tables.count; i++)
        free(checker->tables[i].slots);
    for (size_t i = 1; i < checker->instances.count; i++)
        free(checker->instances.items[i]->pending.slots);
    struct machine *machines[] = {&checker->unordered, &checker->ordered};
    for (size_t i = 0; i < COUNT_OF(machines); i++) {
        nettrace_payload_free(&machines[i]->payload);
        free(machines[i]->characters.items);
    }
    free(checker->types.items);
    free(checker->instances.items);
    free(checker->was_read.items);
    free(checker->boundary.items);
    arena_free(&checker->arena);
}

bool semantic_check(const struct invariants *invariants, struct nettrace_reader *reader,
                    const struct semantic_options *options, struct semantic_report *report,
                    struct error *error)
{
    struct checker checker = {invariants, options, nettrace_reader_summary(reader),
                              .report = report};
    struct checked_stacks stacks = {0};
    bool is_read = start(&checker) && read_events(&checker, reader, &stacks);
    event_queue_finish(&checker.queue);
    free(stacks.hashes.slots);
    checker.header = checker.summary->header;
    checker.is_out_of_memory |= !is_read || checker.queue.is_out_of_memory ||
                                checker.unordered.is_out_of_memory ||
                                checker.ordered.is_out_of_memory;
    if (!checker.is_out_of_memory)
        checker_finish(&checker);
    release(&checker);
    return !checker.is_out_of_memory || FAIL_MEMORY(error);
}
