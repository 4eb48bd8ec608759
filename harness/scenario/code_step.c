#include "scenario/code_step.h"

#include <string.h>

const char *const code_mode_names[] = {"call", "background", "last", NULL};

bool is_code_step(const struct node *key, const struct node *body)
{
    return strcmp(key->text, CODE_VERB) == 0 && body &&
           (body->kind == NODE_SCALAR ? !body->is_empty
                                      : node_get(body, "file") || node_get(body, "assembly"));
}

bool code_step_parse(const struct node *body, struct code_step *code, struct error *error)
{
    static const char *const keys[] = {"file", "assembly", "method", "args", "mode", "ms", NULL};
    const struct node *source = body->kind == NODE_SCALAR ? body : node_get(body, "file");
    const struct node *assembly = node_get(body, "assembly");
    unsigned mode = CODE_CALL;
    uint64_t ms;
    *code = (struct code_step){.file = source ? source : assembly,
                               .is_built = !source,
                               .arguments = node_get(body, "args")};
    if (source && assembly)
        return NODE_FAIL(assembly, error, "`code` takes `file` or `assembly`, not both");
    if (source != body && !node_expect_keys(body, keys, error))
        return false;
    if (!node_as_text(code->file, NULL, error))
        return false;
    if (source && text_ends_with(source->text, ".dll"))
        return NODE_FAIL(source, error, "name a compiled assembly as {assembly: FILE}");
    if (!node_as_text(node_get(body, "method"), &code->method, error) ||
        !node_as_number(node_get(body, "ms"), 0, UINT32_MAX, &ms, error) ||
        !node_as_choice(node_get(body, "mode"), code_mode_names, &mode, error))
        return false;
    code->mode = (enum code_mode)mode;
    for (size_t i = 0; i < node_item_count(code->arguments); i++) {
        if (!node_as_text(node_item(code->arguments, i), NULL, error))
            return false;
    }
    return true;
}
