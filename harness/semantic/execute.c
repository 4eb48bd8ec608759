// Runs the programs of program.h.
#include "semantic/execute.h"

enum {
    MOST_PENDING = 1 << 17, // for one statement; later references are not checked
};

const struct nettrace_field stack_frame_field = {.name = "$item", .encoding = NETTRACE_AS_POINTER};

// Member by member: a load of the whole would wait for the narrower stores that made it.
static inline struct scalar get(const struct scalar *scalar)
{
    return (struct scalar){scalar->kind, scalar->length, .integer = scalar->integer};
}

static inline void run_item(struct machine *machine, const struct instruction *each, size_t index)
{
    const struct nettrace_value *item = machine->evaluation.item;
    machine->evaluation.index = index;
    each->binding->index = scalar_integer((int64_t)index);
    each->binding->item_value = scalar_of_value(item);
    if (item->kind == NETTRACE_OBJECT)
        machine->evaluation.scopes[1] = item->children.items;
    machine_run(machine, each->otherwise);
}

static void run_each(struct machine *machine, const struct instruction *each)
{
    const struct nettrace_value *all = &machine->payload.root;
    for (size_t i = 0; i < each->binding->path_length; i++)
        all = &all->children.items[each->binding->path[i]];
    bool is_array = all->kind == NETTRACE_ARRAY;
    size_t count = is_array ? all->children.count : all->kind == NETTRACE_OBJECT;
    for (size_t i = 0; i < count; i++) {
        machine->evaluation.item = is_array ? &all->children.items[i] : all;
        run_item(machine, each, i);
    }
    machine->evaluation.item = NULL;
}

void machine_run_stack(struct machine *machine, const struct instruction *program)
{
    const struct nettrace_event *event = machine->evaluation.event;
    struct nettrace_value frame = {.field = &stack_frame_field, .kind = NETTRACE_POINTER};
    machine->evaluation.item = &frame;
    for (const struct instruction *each = program; each; each = each->next) {
        for (size_t i = 0; i < event->stack_depth; i++) {
            frame.number = event->stack[i];
            run_item(machine, each, i);
        }
    }
    machine->evaluation.item = NULL;
}

static inline struct table_row *insert_row(struct machine *machine, const struct instruction *step)
{
    if (step->left->kind == SCALAR_UNKNOWN)
        return NULL;
    return table_insert(step->table, scalar_bits(get(step->left)),
                        machine->evaluation.event->offset, &machine->bytes_left);
}

static inline void write_cell(struct machine *machine, const struct instruction *step,
                              struct table_row *row)
{
    const struct expression *cell = step->instance->statement->row;
    row->cells[step->column] = scalar_to_cell(get(step->right), step->instance->index);
    if (step->right->kind == SCALAR_TEXT && cell->slot == machine->checker->runtime_table)
        checker_note_runtime(machine->checker, cell, *step->right);
}

static void run_agree(struct machine *machine, const struct instruction *step)
{
    struct table_row *row = insert_row(machine, step);
    if (!row || step->right->kind == SCALAR_UNKNOWN)
        return;
    const struct cell *cell = &row->cells[step->column];
    if (cell->kind == SCALAR_UNKNOWN) {
        write_cell(machine, step, row);
        return;
    }
    step->instance->checked++;
    if (!scalar_equals(get(step->right), evaluate_cell(&machine->evaluation, cell)))
        machine_note_violation(machine, step->instance);
}

// An address has no table: it is looked for among the ranges at the end.
static void run_refer(struct machine *machine, const struct instruction *step)
{
    struct statement_instance *instance = step->instance;
    if (step->table ? step->left->kind == SCALAR_UNKNOWN : step->left->kind != SCALAR_INTEGER)
        return;
    uint64_t key = scalar_bits(get(step->left));
    if ((step->table && table_find(step->table, key)) ||
        (instance->pending.count < MOST_PENDING &&
         table_insert(&instance->pending, key, machine->evaluation.event->offset,
                      &machine->bytes_left)))
        instance->checked++;
}

// What was referred to before it was defined has been found, even if it is gone by the end.
static void run_drop(const struct checker *checker, const struct instruction *step)
{
    if (step->left->kind == SCALAR_UNKNOWN)
        return;
    uint64_t key = scalar_bits(get(step->left));
    if (!table_remove(step->table, key))
        return;
    for (struct statement_instance *referrer = checker->referrers[step->table - checker->tables];
         referrer; referrer = referrer->next_referrer)
        table_remove(&referrer->pending, key);
}

static inline bool can_find_row(const struct instruction *step)
{
    return !step->table->is_incomplete && step->left->kind != SCALAR_UNKNOWN;
}

static inline struct scalar read_cell(struct machine *machine, const struct instruction *step)
{
    const struct table_row *row =
        can_find_row(step) ? table_find(step->table, scalar_bits(get(step->left))) : NULL;
    return row ? evaluate_cell(&machine->evaluation, &row->cells[step->column]) : SCALAR_NONE;
}

static inline struct scalar make_key(const struct instruction *step)
{
    if (step->left->kind == SCALAR_UNKNOWN || step->right->kind == SCALAR_UNKNOWN)
        return SCALAR_NONE;
    uint64_t key = scalar_mix(scalar_bits(get(step->left)), scalar_bits(get(step->right)));
    return (struct scalar){SCALAR_HASH, .integer = (int64_t)key};
}

static inline struct instruction *test_equal(const struct instruction *step)
{
    struct scalar left = get(step->left), right = get(step->right);
    if (left.kind == SCALAR_UNKNOWN || right.kind == SCALAR_UNKNOWN)
        return step->if_unknown;
    return scalar_equals(left, right) ? step->next : step->otherwise;
}

static inline struct scalar add(const struct instruction *step)
{
    if (step->left->kind != SCALAR_INTEGER || step->right->kind != SCALAR_INTEGER)
        return scalar_apply((enum operation)step->operation, get(step->left), get(step->right));
    uint64_t right = (uint64_t)step->right->integer;
    return scalar_integer(
        (int64_t)((uint64_t)step->left->integer + (step->operation == OP_ADD ? right : 0 - right)));
}

void machine_run_rest(struct machine *machine, struct instruction *step)
{
    struct evaluation *evaluation = &machine->evaluation;
    struct table_row *row;
    for (;;) {
        switch ((enum opcode)step->opcode) {
        case DO_END:
            step->count++;
            return;
        case DO_COUNT:
            step->count++;
            break;
        case DO_LOAD_MEMBER:
            *step->destination =
                scalar_of_value(&evaluation->scopes[step->is_in_item][step->column]);
            break;
        case DO_EACH:
            run_each(machine, step);
            break;
        case DO_VARIABLE:
            step->value = evaluate_variable(evaluation, (enum operation)step->operation);
            break;
        case DO_MOVE:
            *step->destination = get(step->left);
            break;
        case DO_APPLY:
            step->value =
                scalar_apply((enum operation)step->operation, get(step->left), get(step->right));
            break;
        case DO_ADD:
            step->value = add(step);
            break;
        case DO_KEY:
            step->value = make_key(step);
            break;
        case DO_TEST:
            if (step->left->kind == SCALAR_UNKNOWN)
                step = step->if_unknown;
            else
                step = scalar_is_true(get(step->left)) ? step->next : step->otherwise;
            continue;
        case DO_TEST_RANGE:
            step = run_range_tests(step);
            continue;
        case DO_TEST_TEXT:
            step = step->left->length > 0 ? step->next : step->otherwise;
            continue;
        case DO_TEST_EQUAL:
            step = test_equal(step);
            continue;
        case DO_TEST_NAMED:
            step = enum_has_name(step->names, (uint64_t)step->left->integer) ? step->next
                                                                             : step->otherwise;
            continue;
        case DO_TEST_ROW:
            if (!can_find_row(step))
                step = step->if_unknown;
            else
                step = table_find(step->table, scalar_bits(get(step->left))) ? step->next
                                                                             : step->otherwise;
            continue;
        case DO_READ_CELL:
            step->value = read_cell(machine, step);
            break;
        case DO_SET:
            row = insert_row(machine, step);
            if (row && step->right)
                write_cell(machine, step, row);
            break;
        case DO_AGREE:
            run_agree(machine, step);
            break;
        case DO_REFER:
            run_refer(machine, step);
            break;
        case DO_DROP:
            run_drop(machine->checker, step);
            break;
        case DO_CLEAR:
            table_clear(step->table, &machine->bytes_left);
            break;
        case DO_VIOLATE:
            machine_note_violation(machine, step->instance);
            break;
        }
        step = step->next;
    }
}
