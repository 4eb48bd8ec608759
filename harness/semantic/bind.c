// Finds the statements that are for an event type, and compiles them into its program.
#include "semantic/checker.h"

#include <string.h>

static bool find_member(const struct nettrace_field *object, const char *name, uint16_t *member)
{
    if (!object || object->encoding != NETTRACE_AS_OBJECT)
        return false;
    const struct nettrace_field *found = nettrace_field_member(object, name);
    if (!found || found - object->members > UINT16_MAX)
        return false;
    *member = (uint16_t)(found - object->members);
    return true;
}

// EventSource.Write wraps its fields in an object with no name.
static const struct nettrace_field *find_each(const struct nettrace_field *object,
                                              struct binding *binding)
{
    while (binding->path_length < COUNT_OF(binding->path)) {
        uint16_t *member = &binding->path[binding->path_length++];
        if (find_member(object, binding->block->each, member)) {
            const struct nettrace_field *found = &object->members[*member];
            bool is_array = found->encoding == NETTRACE_AS_ARRAY;
            return is_array ? found->members : found->encoding == NETTRACE_AS_OBJECT ? found : NULL;
        }
        if (object->member_count != 1 || object->members->encoding != NETTRACE_AS_OBJECT)
            return NULL;
        object = object->members;
    }
    return NULL;
}

// Returns a bit for each of the block's fields that the type lacks.
static uint64_t place_fields(struct binding *binding, const struct nettrace_field *payload)
{
    uint64_t missing = 0;
    for (size_t i = 0; i < binding->block->field_count; i++) {
        struct field_place *place = &binding->places[i];
        place->is_in_item = find_member(binding->item, binding->block->fields[i], &place->member);
        if (!place->is_in_item && !find_member(payload, binding->block->fields[i], &place->member))
            missing |= UINT64_C(1) << i;
    }
    return missing;
}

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

static struct instruction *add_step(struct compiler *compiler, enum opcode opcode,
                                    struct statement_instance *instance, struct instruction *next)
{
    return compile_instruction(
        compiler, (struct instruction){(uint8_t)opcode, .next = next, .instance = instance});
}

static void load_blamed_field(struct compiler *compiler, struct statement_instance *instance)
{
    const struct expression *blamed = instance->blamed =
        find_blamed_field(instance->statement->value, instance->statement->blamed);
    if (blamed && blamed->operation == OP_FIELD)
        instance->blamed_value = compile_field(compiler, blamed, false);
    else if (blamed)
        compile_value(compiler, blamed, &instance->blamed_value, NULL);
}

// A requirement that holds costs no counting: `runs` is that of its block, if it has no condition.
static struct instruction *compile_require(struct compiler *compiler,
                                           struct statement_instance *instance,
                                           struct instruction *next)
{
    struct instruction *unjudged = add_step(compiler, DO_COUNT, NULL, next);
    instance->unjudged = &unjudged->count;
    load_blamed_field(compiler, instance);
    struct targets targets = {next, add_step(compiler, DO_VIOLATE, instance, next), unjudged};
    struct instruction *first = compile_test(compiler, instance->statement->value, targets);
    if (!instance->statement->condition)
        return first;
    first = add_step(compiler, DO_COUNT, NULL, first);
    instance->runs = &first->count;
    return first;
}

static struct instruction *compile_statement(struct checker *checker, struct compiler *compiler,
                                             struct statement_instance *instance,
                                             struct instruction *next)
{
    static const enum opcode opcodes[] = {
        [STATEMENT_AGREE] = DO_AGREE, [STATEMENT_REFER] = DO_REFER, [STATEMENT_SET] = DO_SET,
        [STATEMENT_DROP] = DO_DROP,   [STATEMENT_CLEAR] = DO_CLEAR,
    };
    const struct statement *statement = instance->statement;
    if (statement->kind == STATEMENT_REQUIRE)
        return compile_require(compiler, instance, next);
    struct instruction *step = next = add_step(compiler, opcodes[statement->kind], instance, next);
    if (statement->kind == STATEMENT_REFER && statement->value) {
        compiler->uses_tables |= !instance->block->is_for_stack;
        return compile_value(compiler, statement->value, &step->left, step);
    }
    size_t table = statement->row->slot;
    if (statement->kind == STATEMENT_REFER) {
        instance->next_referrer = checker->referrers[table];
        checker->referrers[table] = instance;
    }
    if (statement->kind == STATEMENT_AGREE)
        load_blamed_field(compiler, instance);
    step->column = (uint32_t)statement->row->column;
    // The report names the runtime, so those texts are needed as they are.
    if (statement->value)
        next = (table == checker->runtime_table ? compile_value : compile_hash)(
            compiler, statement->value, &step->right, next);
    return compile_row(compiler, statement->row, step, next);
}

static bool never_holds(struct compiler *compiler, const struct expression *condition)
{
    return condition && compile_is_constant(compiler, condition) &&
           !evaluate_holds(compiler->evaluation, condition);
}

// `end` is the end of the program, or of one item's. It counts the runs of those without a
// condition.
static struct instruction *compile_block(struct checker *checker, struct compiler *compiler,
                                         struct instruction *end, struct instruction *after)
{
    const struct binding *binding = compiler->binding;
    const struct expression *condition = binding->block->condition;
    bool is_conditional = condition && !compile_is_constant(compiler, condition);
    struct instruction *counter = is_conditional ? add_step(compiler, DO_COUNT, NULL, NULL) : end;
    struct instruction *next = after;
    bool counts = false;
    for (size_t i = binding->instance_count; i-- > 0;) {
        struct statement_instance *instance = checker->instances.items[binding->first_instance + i];
        struct instruction *first = compile_statement(checker, compiler, instance, next);
        next = compile_test(compiler, instance->statement->condition,
                            (struct targets){first, next, next});
        if (instance->unjudged && !instance->runs) {
            instance->runs = &counter->count;
            counts = true;
        }
    }
    if (is_conditional && counts) {
        counter->next = next;
        next = counter;
    }
    return compile_test(compiler, condition, (struct targets){next, after, after});
}

static void compile_type(struct checker *checker, struct compiler *compiler, struct binding *last,
                         struct bound_type *bound)
{
    struct instruction *end = add_step(compiler, DO_END, NULL, NULL), *next = end;
    bool has_work = checker->options->alter || bound->is_ordered;
    bound->is_in_place = !checker->options->alter;
    for (struct binding *binding = last; binding; binding = binding->earlier) {
        const struct block *block = binding->block;
        compiler->binding = binding;
        has_work |= !block->is_for_stack;
        compiler->uses_tables |= block->invariant != SIZE_MAX && !block->is_for_stack &&
                                 checker->invariants->all.items[block->invariant].between;
        if (!binding->item) {
            next = compile_block(checker, compiler, end, next);
            continue;
        }
        struct instruction *item_end = add_step(compiler, DO_END, NULL, NULL);
        struct instruction *body = compile_block(checker, compiler, item_end, item_end);
        struct instruction **each = block->is_for_stack ? &bound->stack_program : &next;
        *each = compile_instruction(
            compiler,
            (struct instruction){DO_EACH, .next = *each, .binding = binding,
                                 .otherwise = compile_take_loads(&compiler->item_loads, body)});
        bound->is_in_place &= block->is_for_stack;
    }
    next = compile_take_loads(&compiler->event_loads, next);
    bound->is_in_place = bound->is_in_place && compile_parts(compiler, &bound->parts);
    if (!bound->is_in_place)
        next = compile_decoded_members(compiler, next);
    bound->is_ordered |= compiler->uses_tables;
    bound->program = has_work ? next : NULL;
}

static bool add_instance(struct checker *checker, struct statement_instance instance)
{
    instance.index = (uint32_t)checker->instances.count;
    struct statement_instance *copy = arena_copy_item(&checker->arena, &instance, sizeof instance);
    return copy && ARRAY_PUSH(&checker->was_read, false) && ARRAY_PUSH(&checker->instances, copy);
}

// A statement is left out if the type lacks a field that it reads, as an earlier version may.
static bool bind_block(struct checker *checker, struct compiler *compiler,
                       const struct block *block, struct binding **last)
{
    const struct nettrace_type *type = compiler->evaluation->event->type;
    struct binding found = {block, .first_instance = checker->instances.count, .earlier = *last};
    if (block->each)
        found.item = block->is_for_stack ? &stack_frame_field : find_each(&type->payload, &found);
    if (block->each && !found.item)
        return true;
    uint64_t missing = place_fields(&found, block->is_for_stack ? NULL : &type->payload);
    if (missing & block->condition_fields)
        return true;
    struct binding *binding = arena_copy_item(&checker->arena, &found, sizeof found);
    if (!binding)
        return false;
    compiler->binding = binding;
    if (never_holds(compiler, block->condition))
        return true;
    FOR_EACH(const struct statement, statement,
             &checker->invariants->statements.items[block->first_statement],
             block->statement_count) {
        if ((missing & statement->fields) || never_holds(compiler, statement->condition))
            continue;
        if (!add_instance(checker, (struct statement_instance){statement, block, .type = type,
                                                               .binding = binding}))
            return false;
        binding->instance_count++;
        *last = binding;
    }
    return true;
}

static bool bind_needs(struct checker *checker, const struct nettrace_type *type, size_t index,
                       struct bound_type *bound)
{
    const struct invariant *invariant = &checker->invariants->all.items[index];
    uint32_t needs = 0;
    for (size_t i = 0; i < invariant->need_count; i++)
        needs |= (uint32_t)event_patterns_match(&invariant->needs[i], type->provider, type->name)
                 << i;
    // Those of `between` count only when they are handled in time order.
    checker->states[index].seen |= needs & ~invariant->between;
    if (!(needs & invariant->between))
        return true;
    bound->is_ordered = true;
    bound->boundary_count++;
    return ARRAY_PUSH(&checker->boundary, ((struct boundary){index, needs & invariant->between}));
}

bool checker_bind(struct checker *checker, const struct nettrace_event *event)
{
    const struct nettrace_type *type = event->type;
    while (checker->types.count <= type->index) {
        if (!ARRAY_PUSH(&checker->types, (struct bound_type){0}))
            return false;
    }
    struct bound_type *bound = &checker->types.items[type->index];
    *bound = (struct bound_type){type, .first_boundary = checker->boundary.count};
    struct evaluation evaluation = checker->unordered.evaluation;
    evaluation.event = event;
    evaluation.item = NULL;
    struct compiler compiler = {&checker->arena, .evaluation = &evaluation};
    compiler.members =
        arena_allocate(&checker->arena, type->payload.member_count, sizeof(struct member *));
    struct binding *last = NULL;
    ARRAY_FOR_EACH(const struct block, block, &checker->invariants->blocks) {
        if (event_patterns_match(&block->on, type->provider, type->name) &&
            !bind_block(checker, &compiler, block, &last))
            return false;
    }
    for (size_t i = 0; i < checker->invariants->all.count; i++) {
        if (!bind_needs(checker, type, i, bound))
            return false;
    }
    if (!compiler.members)
        return false;
    compile_type(checker, &compiler, last, bound);
    checker->ordered.evaluation.was_read = checker->was_read.items;
    // The next program may run on the other thread, so it must not share a cache line.
    return !compiler.is_out_of_memory && arena_allocate(&checker->arena, 1, CACHE_LINE);
}
