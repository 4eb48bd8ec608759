// Known failures of format 1. There an entry lists its checks by name, and its `kind`, `values` and
// `actual` describe only the first of them.
#include "target/known.h"

bool known_migrate_checks(const struct node *entry, struct arena *arena,
                          struct known_failure *failure, struct error *error)
{
    struct names names = {0};
    if (!node_add_names(node_get(entry, "check"), arena, &names, error))
        return false;
    size_t certain_count = names.count;
    if (!node_add_names(node_get(entry, "may-also-fail"), arena, &names, error))
        return false;
    bool has_pins =
        node_get(entry, "kind") || node_get(entry, "values") || node_get(entry, "actual");
    if (names.count == 0 || (certain_count == 0 && has_pins))
        return NODE_FAIL(entry, error, "the entry needs `check`, the name of the check that fails");
    failure->checks = arena_allocate(arena, names.count, sizeof *failure->checks);
    if (!failure->checks)
        return FAIL_MEMORY(error);
    failure->check_count = names.count;
    for (size_t i = 0; i < names.count; i++)
        failure->checks[i] = (struct known_check){
            .name = names.items[i], .is_intermittent = i >= certain_count, .is_format_1 = true};
    return certain_count == 0 || known_parse_pins(entry, arena, failure->checks, error);
}
