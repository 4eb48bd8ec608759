// Names are looked up once for each event type, so that an event costs no comparing of strings.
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
static uint64_t place_fields(struct binding *binding, const struct nettrace_field *payload,
                             const struct nettrace_field *item)
{
    uint64_t missing = 0;
    for (size_t i = 0; i < binding->block->field_count; i++) {
        struct field_place *place = &binding->places[i];
        place->is_in_item = find_member(item, binding->block->fields[i], &place->member);
        if (!place->is_in_item && !find_member(payload, binding->block->fields[i], &place->member))
            missing |= UINT64_C(1) << i;
    }
    return missing;
}

static bool reads_tables(const struct expression *expression)
{
    bool reads = expression->operation == OP_CELL || expression->operation == OP_HAS;
    for (size_t i = 0; !reads && i < expression->operand_count; i++)
        reads = reads_tables(expression->operands[i]);
    return reads;
}

static bool writes_row(const struct statement *statement)
{
    return statement->kind == STATEMENT_SET || statement->kind == STATEMENT_AGREE;
}

// The cells of one line have the very same keys. A key that reads a table may change on the way.
static bool shares_row(const struct statement *earlier, const struct statement *later)
{
    if (!writes_row(earlier) || !writes_row(later) || earlier->condition || later->condition ||
        earlier->row->slot != later->row->slot)
        return false;
    for (size_t i = 0; i < later->row->operand_count; i++) {
        const struct expression *key = later->row->operands[i];
        if (key != earlier->row->operands[i] || reads_tables(key))
            return false;
    }
    return true;
}

static bool add_instance(struct checker *checker, const struct binding *binding,
                         const struct plan_scope *scope, struct statement_instance instance)
{
    instance.condition_plan =
        range_plan_make(&checker->tests, scope, instance.statement->condition);
    if (instance.statement->kind == STATEMENT_REQUIRE)
        instance.requirement_plan =
            range_plan_make(&checker->tests, scope, instance.statement->value);
    instance.shares_row =
        binding->instance_count > 0 &&
        shares_row(checker->instances.items[checker->instances.count - 1].statement,
                   instance.statement);
    if (instance.statement->kind == STATEMENT_REFER &&
        !ARRAY_PUSH(&checker->referrers, checker->instances.count))
        return false;
    return ARRAY_PUSH(&checker->instances, instance) && ARRAY_PUSH(&checker->was_read, false);
}

// A statement is left out if the type lacks a field that it reads, as an earlier version may.
static bool bind_block(struct checker *checker, const struct nettrace_type *type,
                       const struct block *block, struct bound_type *bound)
{
    struct binding binding = {block, .first_instance = checker->instances.count};
    binding.is_for_stack = block->each && strcmp(block->each, "$stack") == 0;
    const struct nettrace_field *item = NULL;
    if (block->each && !binding.is_for_stack && !(item = find_each(&type->payload, &binding)))
        return true;
    uint64_t missing = place_fields(&binding, binding.is_for_stack ? NULL : &type->payload, item);
    if (missing & block->condition_fields)
        return true;
    uint64_t fields = block->condition_fields;
    struct plan_scope scope = {binding.places, &type->payload, item};
    FOR_EACH(const struct statement, statement,
             &checker->invariants->statements.items[block->first_statement],
             block->statement_count) {
        if (missing & statement->fields)
            continue;
        if (!add_instance(checker, &binding, &scope,
                          (struct statement_instance){statement, block, type, .checked = 0}))
            return false;
        fields |= statement->fields;
        binding.instance_count++;
    }
    if (binding.instance_count == 0)
        return true;
    binding.condition_plan = range_plan_make(&checker->tests, &scope, block->condition);
    bound->needs_order |= block->needs_order && !binding.is_for_stack;
    bound->needs_payload |= fields != 0 || item;
    bound->needs_stack |= binding.is_for_stack;
    bound->binding_count++;
    return ARRAY_PUSH(&checker->bindings, binding);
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
    bound->needs_order = true;
    bound->boundary_count++;
    return ARRAY_PUSH(&checker->boundary, ((struct boundary){index, needs & invariant->between}));
}

const struct bound_type *checker_bind(struct checker *checker, const struct nettrace_type *type)
{
    while (checker->types.count <= type->index) {
        if (!ARRAY_PUSH(&checker->types, (struct bound_type){0}))
            return NULL;
    }
    struct bound_type *bound = &checker->types.items[type->index];
    *bound = (struct bound_type){.first_binding = checker->bindings.count,
                                 .first_boundary = checker->boundary.count,
                                 .is_bound = true};
    ARRAY_FOR_EACH(const struct block, block, &checker->invariants->blocks) {
        if (event_patterns_match(&block->on, type->provider, type->name) &&
            !bind_block(checker, type, block, bound))
            return NULL;
    }
    for (size_t i = 0; i < checker->invariants->all.count; i++) {
        if (!bind_needs(checker, type, i, bound))
            return NULL;
    }
    return bound;
}
