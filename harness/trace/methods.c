#include "trace/methods.h"

#include <stdlib.h>
#include <string.h>

enum type_kind {
    NOT_YET_SEEN,
    NAMES_NO_METHOD,
    NAMES_MANAGED_METHOD,
    NAMES_NATIVE_SYMBOL,
};

static enum type_kind classify(const struct nettrace_type *type)
{
    if (text_starts_with(type->provider, "Microsoft-Windows-DotNETRuntime") &&
        nettrace_field_member(&type->payload, "MethodStartAddress") &&
        nettrace_field_member(&type->payload, "MethodName"))
        return NAMES_MANAGED_METHOD;
    if (strcmp(type->provider, "Universal.System") == 0 && strcmp(type->name, "ProcessSymbol") == 0)
        return NAMES_NATIVE_SYMBOL;
    return NAMES_NO_METHOD;
}

static uint64_t number_at(const struct nettrace_value *root, const char *name)
{
    const struct nettrace_value *value = nettrace_value_find(root, name);
    bool is_number = value && (value->kind == NETTRACE_UNSIGNED || value->kind == NETTRACE_SIGNED ||
                               value->kind == NETTRACE_POINTER);
    return is_number ? value->number : 0;
}

static const char *string_at(const struct nettrace_value *root, const char *name)
{
    const struct nettrace_value *value = nettrace_value_find(root, name);
    return value && value->kind == NETTRACE_STRING ? value->string.bytes : "";
}

static bool add_range(struct nettrace_methods *methods, enum type_kind kind, uint32_t process)
{
    const struct nettrace_value *root = &methods->payload.root;
    struct nettrace_method method = {.process = process, .arrival = methods->ranges.count};
    if (kind == NAMES_MANAGED_METHOD) {
        const char *type = string_at(root, "MethodNamespace");
        method.start = number_at(root, "MethodStartAddress");
        method.size = number_at(root, "MethodSize");
        method.name = arena_format(&methods->names, "%s%s%s", type, *type ? "." : "",
                                   string_at(root, "MethodName"));
    } else {
        method.start = number_at(root, "StartAddress");
        method.size = number_at(root, "EndAddress") - method.start;
        method.name = arena_format(&methods->names, "%s", string_at(root, "Name"));
    }
    return method.size == 0 || (method.name && ARRAY_PUSH(&methods->ranges, method));
}

bool nettrace_methods_add(struct nettrace_methods *methods, const struct nettrace_event *event)
{
    while (methods->type_kinds.count <= event->type->index) {
        if (!ARRAY_PUSH(&methods->type_kinds, NOT_YET_SEEN))
            return false;
    }
    uint8_t *kind = &methods->type_kinds.items[event->type->index];
    if (*kind == NOT_YET_SEEN)
        *kind = (uint8_t)classify(event->type);
    // A payload that does not decode is the reader's to report.
    struct error ignored;
    if (*kind == NAMES_NO_METHOD || !nettrace_payload_decode(&methods->payload, event, &ignored))
        return true;
    return add_range(methods, *kind, event->process);
}

static int compare_methods(const void *left_method, const void *right_method)
{
    const struct nettrace_method *left = left_method;
    const struct nettrace_method *right = right_method;
    if (left->process != right->process)
        return left->process < right->process ? -1 : 1;
    if (left->start != right->start)
        return left->start < right->start ? -1 : 1;
    return (left->arrival > right->arrival) - (left->arrival < right->arrival);
}

void nettrace_methods_sort(struct nettrace_methods *methods)
{
    ARRAY_SORT(&methods->ranges, compare_methods);
}

const char *nettrace_methods_find_in(const struct nettrace_methods *methods, uint32_t process,
                                     uint64_t address)
{
    size_t low = 0;
    size_t high = methods->ranges.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        const struct nettrace_method *method = &methods->ranges.items[middle];
        if (method->process != process ? method->process < process : method->start <= address)
            low = middle + 1;
        else
            high = middle;
    }
    if (low == 0)
        return NULL;
    const struct nettrace_method *method = &methods->ranges.items[low - 1];
    return method->process == process && address - method->start < method->size ? method->name
                                                                                : NULL;
}

const char *nettrace_methods_find(const struct nettrace_methods *methods, uint64_t address)
{
    return methods->ranges.count == 0
               ? NULL
               : nettrace_methods_find_in(methods, methods->ranges.items->process, address);
}

void nettrace_methods_free(struct nettrace_methods *methods)
{
    free(methods->ranges.items);
    free(methods->type_kinds.items);
    nettrace_payload_free(&methods->payload);
    arena_free(&methods->names);
    *methods = (struct nettrace_methods){0};
}
