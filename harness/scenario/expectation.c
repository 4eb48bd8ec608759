#include "scenario/expectation.h"

#include "yaml/substitute.h"

bool expectation_parse_selection(const struct loader *loader, const struct node *body,
                                 const char *const *keys, const char *events_key,
                                 struct selector *selector, struct error *error)
{
    return node_expect_keys(body, keys, error) && node_require(body, events_key, error) &&
           selector_parse(loader, node_get(body, events_key), body, selector, error);
}

bool expectation_parse_other(const struct loader *loader, const struct node *node,
                             const char *const *keys, struct expectation *expectation,
                             struct error *error)
{
    struct selector *other = &expectation->other;
    if (node->kind == NODE_MAPPING
            ? !expectation_parse_selection(loader, node, keys, "of", other, error)
            : !selector_parse(loader, node, NULL, other, error))
        return false;
    other->during = other->during ? other->during : expectation->selectors->during;
    other->session = other->session ? other->session : expectation->selectors->session;
    return true;
}

bool expectation_parse_field(const struct loader *loader, const struct expectation *expectation,
                             const struct node *node, const char **field, struct error *error)
{
    return node_as_text(node, field, error) &&
           selector_expect_field(loader, expectation->selectors, node, NULL, error);
}

bool expectation_parse_field_matchers(const struct loader *loader,
                                      const struct expectation *expectation,
                                      const struct node *body, const char *key,
                                      struct field_matchers *field_matchers, struct error *error)
{
    if (!selector_parse_field_matchers(loader, expectation->selectors, node_get(body, key),
                                       field_matchers, error))
        return false;
    return field_matchers->count > 0 ||
           NODE_FAIL(body, error, "`%s` needs at least one field", key);
}

bool expectation_make_selectors(const struct loader *loader, struct expectation *expectation,
                                size_t count, struct error *error)
{
    expectation->selector_count = count;
    expectation->selectors = arena_allocate(loader->arena, count, sizeof *expectation->selectors);
    return expectation->selectors || FAIL_MEMORY(error);
}

bool expectation_require_list(const struct node *body, const char *key, struct error *error)
{
    const struct node *list = node_get(body, key);
    if (!node_require(body, key, error))
        return false;
    return (list->kind == NODE_LIST && list->count > 0) ||
           NODE_FAIL(list, error, "`%s` must be a list that is not empty", key);
}

bool expectation_has_literal_bounds(const struct node *body)
{
    const struct node *least = node_get(body, "min");
    const struct node *most = node_get(body, "max");
    return !(least && least->had_variable) && !(most && most->had_variable);
}

static bool find_kind(const struct loader *loader, const struct node *item,
                      struct expectation *expectation, struct error *error)
{
    static const char *const shared_keys[] = {"name", "rule", "when", "unless", NULL};
    size_t count = 0;
    while (loader->kinds[count])
        count++;
    const char **keys = arena_allocate(loader->arena, count + COUNT_OF(shared_keys), sizeof *keys);
    if (!keys)
        return FAIL_MEMORY(error);
    for (size_t i = 0; i < count + COUNT_OF(shared_keys); i++)
        keys[i] = i < count ? loader->kinds[i]->key : shared_keys[i - count];
    if (!node_expect_keys(item, keys, error))
        return false;
    for (size_t i = 0; i < item->count; i++) {
        unsigned kind = text_index_in(item->keys[i]->text, keys);
        if (kind >= count)
            continue;
        if (expectation->kind)
            return NODE_FAIL(item->keys[i], error, "one check to an item; put '- ' before '%s'",
                             item->keys[i]->text);
        expectation->kind = loader->kinds[kind];
        expectation->place = item->keys[i];
    }
    return expectation->kind ||
           NODE_FAIL(item, error, "this item has no check, such as `count` or `fields`");
}

bool expectation_parse(const struct loader *loader, const struct node *item,
                       struct expectation *expectation, struct error *error)
{
    *expectation = (struct expectation){.source = item};
    if (!find_kind(loader, item, expectation, error))
        return false;
    const struct node *body = node_get(item, expectation->kind->key);
    unsigned per = PER_TRACE;
    expectation->details = arena_allocate(loader->arena, 1, expectation->kind->details_size);
    if (!expectation->details)
        return FAIL_MEMORY(error);
    if (!expectation_make_selectors(loader, expectation, 1, error) ||
        !expectation->kind->parse(loader, body, expectation, error))
        return false;
    if (!node_as_choice(node_get(body, "per"), KEYS("trace", "thread", "activity"), &per, error) ||
        !node_as_text(node_get(item, "name"), &expectation->name, error))
        return false;
    expectation->per = (enum grouping)per;
    return requirements_parse(loader->definitions, item, "when", loader->arena,
                              &expectation->requirements, error);
}

bool expectation_bind(const struct loader *loader, const struct expectation *planned,
                      const struct record *variables, struct expectation *bound,
                      struct error *error)
{
    const struct node *item = planned->source;
    if (!node_substitute(&item, variables, loader->arena, error) ||
        !expectation_parse(loader, item, bound, error))
        return false;
    bound->name = planned->name;
    bound->tests_filter = planned->tests_filter;
    return true;
}
