// Compiles the start of a program, which loads the fields and variables that the rest reads.
#include "semantic/program.h"

struct instruction *compile_instruction(struct compiler *compiler, struct instruction instruction)
{
    struct instruction *copy = arena_copy_item(compiler->arena, &instruction, sizeof instruction);
    compiler->is_out_of_memory |= !copy;
    return copy ? copy : &compiler->spare;
}

const struct scalar *compile_constant(struct compiler *compiler, struct scalar constant)
{
    const struct scalar *copy = arena_copy_item(compiler->arena, &constant, sizeof constant);
    compiler->is_out_of_memory |= !copy;
    return copy ? copy : &compiler->spare.value;
}

const struct scalar *compile_load(struct compiler *compiler, struct instruction load)
{
    struct loads *loads = compiler->binding->item ? &compiler->item_loads : &compiler->event_loads;
    if (compiler->is_out_of_memory)
        return &compiler->spare.value;
    for (const struct instruction *old = loads->first; old; old = old->next) {
        if (old->opcode == load.opcode && old->operation == load.operation &&
            old->column == load.column && old->left == load.left && old->right == load.right)
            return &old->value;
    }
    struct instruction *added = compile_instruction(compiler, load);
    *(loads->last ? &loads->last->next : &loads->first) = added;
    loads->last = added;
    added->destination = &added->value;
    return &added->value;
}

struct instruction *compile_take_loads(struct loads *loads, struct instruction *next)
{
    struct loads taken = *loads;
    *loads = (struct loads){0};
    if (!taken.last)
        return next;
    taken.last->next = next;
    return taken.first;
}

const struct nettrace_field *compile_find_field(const struct compiler *compiler,
                                                const struct expression *expression)
{
    const struct nettrace_field *item = compiler->binding->item;
    if (expression->operation != OP_FIELD)
        return expression->operation == OP_ITEM ? item : NULL;
    struct field_place place = compiler->binding->places[expression->slot];
    const struct nettrace_field *payload = &compiler->evaluation->event->type->payload;
    return &(place.is_in_item ? item : payload)->members[place.member];
}

const struct scalar *compile_field(struct compiler *compiler, const struct expression *field,
                                   bool needs_text)
{
    struct field_place place = compiler->binding->places[field->slot];
    if (place.is_in_item)
        return compile_load(compiler, (struct instruction){DO_LOAD_MEMBER, .is_in_item = true,
                                                           .column = place.member});
    struct member **member = &compiler->members[place.member];
    if (!*member)
        *member = arena_allocate(compiler->arena, 1, sizeof **member);
    compiler->is_out_of_memory |= !*member;
    if (!*member)
        return &compiler->spare.value;
    (*member)->needs_text |= needs_text;
    return &(*member)->value;
}

struct instruction *compile_decoded_members(struct compiler *compiler, struct instruction *next)
{
    for (uint32_t i = 0; i < compiler->evaluation->event->type->payload.member_count; i++) {
        if (compiler->members[i])
            next = compile_instruction(
                compiler, (struct instruction){DO_LOAD_MEMBER, .column = i, .next = next,
                                               .destination = &compiler->members[i]->value});
    }
    return next;
}

static bool can_read_in_place(const struct compiler *compiler, const struct nettrace_type *type)
{
    for (size_t i = 0; i < type->payload.member_count; i++) {
        const struct nettrace_field *field = &type->payload.members[i];
        bool is_integer = field->encoding == NETTRACE_AS_SIGNED ||
                          field->encoding == NETTRACE_AS_UNSIGNED ||
                          field->encoding == NETTRACE_AS_POINTER;
        bool is_passed_over = field->encoding < NETTRACE_AS_STRING && !compiler->members[i];
        if (!is_integer && !is_passed_over && field->encoding != NETTRACE_AS_STRING)
            return false;
    }
    return type->fixed_part_count > 0;
}

bool compile_parts(struct compiler *compiler, const struct part **parts)
{
    const struct nettrace_type *type = compiler->evaluation->event->type;
    bool is_read = false;
    for (size_t i = 0; i < type->payload.member_count; i++)
        is_read |= compiler->members[i] != NULL;
    if (!is_read || !can_read_in_place(compiler, type))
        return !is_read;
    struct part *part = arena_allocate(compiler->arena, type->fixed_part_count, sizeof *part);
    *parts = part;
    if (!part)
        return false;
    for (size_t i = 0; i < type->payload.member_count; i++) {
        const struct nettrace_field *field = &type->payload.members[i];
        struct member *member = compiler->members[i];
        if (field->encoding == NETTRACE_AS_STRING) {
            part++->string = member;
            continue;
        }
        uint8_t size = (uint8_t)nettrace_fixed_size(field, type->pointer_size);
        if (member) {
            uint64_t sign =
                field->encoding == NETTRACE_AS_SIGNED ? UINT64_C(1) << (8 * size - 1) : 0;
            *member =
                (struct member){scalar_integer(0), part->integers, sign, part->size, .size = size};
            part->integers = member;
        }
        part->size += size;
    }
    part->is_last = true;
    part->may_have_more = type->layout != NETTRACE_LAYOUT_EXACT;
    return true;
}
