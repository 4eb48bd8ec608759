#include "scenario/expectation.h"

#include "yaml/substitute.h"

#include <string.h>

#define KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef bool body_parser(const struct loader *loader, const struct node *body,
                         struct expectation *expectation, struct error *error);

static bool parse_selection(const struct loader *loader, const struct node *body,
                            const char *const *keys, const char *events_key,
                            struct selector *selector, struct error *error)
{
    return node_expect_keys(body, keys, error) && node_require(body, events_key, error) &&
           selector_parse(loader, node_get(body, events_key), body, selector, error);
}

static bool parse_field(const struct loader *loader, const struct expectation *expectation,
                        const struct node *node, const char **field, struct error *error)
{
    return node_as_text(node, field, error) &&
           selector_expect_field(loader, &expectation->selector, node, NULL, error);
}

// Before a run, a variable holds a stand-in, which says nothing about the order of the bounds.
static bool bounds_are_known(const struct node *body)
{
    const struct node *least = node_get(body, "min");
    const struct node *most = node_get(body, "max");
    return !(least && least->had_variable) && !(most && most->had_variable);
}

static bool parse_bounds(const struct node *body, struct count_expectation *count,
                         struct error *error)
{
    const struct node *equals = node_get(body, "equals");
    bool has_range = node_get(body, "min") || node_get(body, "max");
    if ((equals != NULL) + has_range + (node_get(body, "same-as") != NULL) != 1)
        return NODE_FAIL(body, error,
                         "a count needs one of `equals`, `min` and `max`, or `same-as`");
    count->least = 1;
    count->most = UINT64_MAX;
    return node_as_number(equals ? equals : node_get(body, "min"), 0, UINT64_MAX, &count->least,
                          error) &&
           node_as_number(equals ? equals : node_get(body, "max"),
                          bounds_are_known(body) ? count->least : 0, UINT64_MAX, &count->most,
                          error) &&
           (count->least > 0 || count->most < UINT64_MAX ||
            NODE_FAIL(body, error, "this count can never fail"));
}

static bool parse_count(const struct loader *loader, const struct node *body,
                        struct expectation *expectation, struct error *error)
{
    struct count_expectation *count = &expectation->count;
    const struct node *same_as = node_get(body, "same-as");
    if (!parse_selection(loader, body,
                         KEYS("of", SELECTOR_KEYS, "equals", "min", "max", "same-as", "per",
                              "distinct", "sum", "plus-lost"),
                         "of", &expectation->selector, error) ||
        !parse_bounds(body, count, error) ||
        !parse_field(loader, expectation, node_get(body, "distinct"), &count->distinct, error) ||
        !parse_field(loader, expectation, node_get(body, "sum"), &count->sum, error) ||
        !node_as_flag(node_get(body, "plus-lost"), &count->plus_lost, error))
        return false;
    if (count->sum && count->distinct)
        return NODE_FAIL(body, error, "give `sum` or `distinct`, not both");
    const struct node *per = node_get(body, "per");
    if ((same_as || count->plus_lost) && per && strcmp(per->text, "trace") != 0)
        return NODE_FAIL(per, error, "`same-as` and `plus-lost` count a whole trace, not per %s",
                         per->text);
    if (!same_as)
        return true;
    if (same_as->kind == NODE_MAPPING
            ? !parse_selection(loader, same_as, KEYS("of", SELECTOR_KEYS), "of", &count->same_as,
                               error)
            : !selector_parse(loader, same_as, NULL, &count->same_as, error))
        return false;
    if (!count->same_as.during)
        count->same_as.during = expectation->selector.during;
    if (!count->same_as.session)
        count->same_as.session = expectation->selector.session;
    return true;
}

static bool parse_absent(const struct loader *loader, const struct node *body,
                         struct expectation *expectation, struct error *error)
{
    if (body->kind != NODE_MAPPING)
        return selector_parse(loader, body, NULL, &expectation->selector, error);
    return parse_selection(loader, body, KEYS("of", SELECTOR_KEYS), "of", &expectation->selector,
                           error);
}

static bool parse_required_conditions(const struct loader *loader, const struct node *body,
                                      const char *key, const struct selector *selector,
                                      struct conditions *conditions, struct error *error)
{
    return selector_parse_conditions(loader, selector, node_get(body, key), conditions, error) &&
           (conditions->count > 0 || NODE_FAIL(body, error, "`%s` needs at least one field", key));
}

static bool parse_fields(const struct loader *loader, const struct node *body,
                         struct expectation *expectation, struct error *error)
{
    return parse_selection(loader, body, KEYS("of", SELECTOR_KEYS, "are"), "of",
                           &expectation->selector, error) &&
           parse_required_conditions(loader, body, "are", &expectation->selector,
                                     &expectation->fields, error);
}

static bool require_list(const struct node *body, const char *key, struct error *error)
{
    const struct node *list = node_get(body, key);
    return node_require(body, key, error) &&
           ((list->kind == NODE_LIST && list->count > 0) ||
            NODE_FAIL(list, error, "`%s` must be a list that is not empty", key));
}

static bool parse_values(const struct loader *loader, const struct node *body,
                         struct expectation *expectation, struct error *error)
{
    struct values_expectation *values = &expectation->values;
    const struct node *field = node_get(body, "field");
    if (!parse_selection(loader, body, KEYS("of", SELECTOR_KEYS, "field", "are", "per"), "of",
                         &expectation->selector, error) ||
        !node_require(body, "field", error) || !node_as_text(field, &values->field, error) ||
        !require_list(body, "are", error))
        return false;
    values->list = node_get(body, "are");
    values->matchers = arena_allocate(loader->arena, values->list->count, sizeof *values->matchers);
    bool parsed = values->matchers || FAIL_MEMORY(error);
    for (size_t i = 0; parsed && i < values->list->count; i++)
        parsed =
            matcher_parse(values->list->items[i], loader->arena, &values->matchers[i], error) &&
            selector_expect_field(loader, &expectation->selector, field, values->matchers[i],
                                  error);
    return parsed;
}

static bool parse_order(const struct loader *loader, const struct node *body,
                        struct expectation *expectation, struct error *error)
{
    struct order_expectation *order = &expectation->order;
    unsigned mode = ORDER_EXACT;
    if (!node_expect_keys(body, KEYS("events", SELECTOR_KEYS, "mode", "per"), error) ||
        !require_list(body, "events", error) ||
        !node_as_choice(node_get(body, "mode"), KEYS("exact", "cycle", "phases"), &mode, error))
        return false;
    const struct node *events = node_get(body, "events");
    order->mode = (enum order_mode)mode;
    order->count = events->count;
    order->events = arena_allocate(loader->arena, events->count, sizeof *order->events);
    if (!order->events)
        return FAIL_MEMORY(error);
    for (size_t i = 0; i < events->count; i++) {
        if (!selector_parse(loader, events->items[i], body, &order->events[i], error))
            return false;
    }
    expectation->selector = order->events[0];
    return true;
}

static bool parse_increasing(const struct loader *loader, const struct node *body,
                             struct expectation *expectation, struct error *error)
{
    struct increasing_expectation *increasing = &expectation->increasing;
    return parse_selection(loader, body, KEYS("of", SELECTOR_KEYS, "field", "by", "from", "per"),
                           "of", &expectation->selector, error) &&
           node_require(body, "field", error) &&
           parse_field(loader, expectation, node_get(body, "field"), &increasing->field, error) &&
           node_as_number(node_get(body, "by"), 1, UINT32_MAX, &increasing->step, error) &&
           matcher_parse(node_get(body, "from"), loader->arena, &increasing->first, error);
}

static bool parse_pairs(const struct loader *loader, const struct node *body,
                        struct expectation *expectation, struct error *error)
{
    struct pairs_expectation *pairs = &expectation->pairs;
    const char *const *keys = KEYS("start", "stop", SELECTOR_KEYS, "by", "same", "nested", "inner",
                                   "count", "depth", "label");
    const struct node *inner = node_get(body, "inner");
    const struct node *same = node_get(body, "same");
    pairs->nested = true;
    bool parsed = parse_selection(loader, body, keys, "start", &expectation->selector, error) &&
                  parse_selection(loader, body, keys, "stop", &pairs->stop, error) &&
                  (!inner || selector_parse(loader, inner, body, &pairs->inner, error)) &&
                  parse_field(loader, expectation, node_get(body, "by"), &pairs->by, error) &&
                  parse_field(loader, expectation, node_get(body, "label"), &pairs->label, error) &&
                  node_add_names(same, loader->arena, &pairs->same, error) &&
                  node_as_flag(node_get(body, "nested"), &pairs->nested, error) &&
                  matcher_parse(node_get(body, "count"), loader->arena, &pairs->count, error) &&
                  matcher_parse(node_get(body, "depth"), loader->arena, &pairs->depth, error);
    for (size_t i = 0; parsed && i < node_item_count(same); i++)
        parsed =
            selector_expect_field(loader, &expectation->selector, node_item(same, i), NULL, error);
    if (parsed && !pairs->nested && (!pairs->by || inner || pairs->depth))
        return NODE_FAIL(body, error,
                         "`nested: false` needs `by`, and takes no `inner` or `depth`");
    return parsed;
}

static bool parse_share(const struct loader *loader, const struct node *body,
                        struct expectation *expectation, struct error *error)
{
    struct share_expectation *share = &expectation->share;
    share->most = 1;
    return parse_selection(loader, body, KEYS("of", SELECTOR_KEYS, "having", "min", "max"), "of",
                           &expectation->selector, error) &&
           parse_required_conditions(loader, body, "having", &expectation->selector, &share->having,
                                     error) &&
           node_as_real(node_get(body, "min"), 0, 1, &share->least, error) &&
           node_as_real(node_get(body, "max"), bounds_are_known(body) ? share->least : 0, 1,
                        &share->most, error) &&
           (share->least > 0 || share->most < 1 || !bounds_are_known(body) ||
            NODE_FAIL(body, error, "this share can never fail; give `min` or `max`"));
}

static bool parse_stack(const struct loader *loader, const struct node *body,
                        struct expectation *expectation, struct error *error)
{
    struct stack_expectation *stack = &expectation->stack;
    stack->share = 1;
    return parse_selection(loader, body, KEYS("of", SELECTOR_KEYS, "top", "has", "frames", "share"),
                           "of", &expectation->selector, error) &&
           node_as_text(node_get(body, "top"), &stack->top, error) &&
           node_add_names(node_get(body, "has"), loader->arena, &stack->has, error) &&
           matcher_parse(node_get(body, "frames"), loader->arena, &stack->frames, error) &&
           node_as_real(node_get(body, "share"), 0.01, 1, &stack->share, error) &&
           (stack->top || stack->has.count > 0 || stack->frames ||
            NODE_FAIL(body, error, "a stack check needs `top`, `has` or `frames`"));
}

static bool parse_interval(const struct loader *loader, const struct node *body,
                           struct expectation *expectation, struct error *error)
{
    struct interval_expectation *interval = &expectation->interval;
    const struct node *exact = node_get(body, "ms");
    const struct node *at_least = node_get(body, "at-least-ms");
    interval->is_lower_bound = at_least != NULL;
    interval->checks_header = exact != NULL;
    return parse_selection(loader, body, KEYS("of", SELECTOR_KEYS, "ms", "at-least-ms", "header"),
                           "of", &expectation->selector, error) &&
           (!exact != !at_least ||
            NODE_FAIL(body, error, "an interval needs either `ms` or `at-least-ms`")) &&
           node_as_real(exact ? exact : at_least, 0.001, 3600000, &interval->ms, error) &&
           node_as_flag(node_get(body, "header"), &interval->checks_header, error);
}

static bool parse_golden(const struct loader *loader, const struct node *body,
                         struct expectation *expectation, struct error *error)
{
    static const struct node all_events = {.kind = NODE_SCALAR, .text = "*"};
    struct golden_expectation *golden = &expectation->golden;
    const struct node *name = body->kind == NODE_MAPPING ? node_get(body, "name") : body;
    const struct node *events = node_get(body, "of");
    if (body->kind == NODE_MAPPING &&
        (!node_expect_keys(body, KEYS("name", "of", SELECTOR_KEYS, "ignore", "symbols"), error) ||
         !node_require(body, "name", error)))
        return false;
    if (!node_as_text(name, &golden->name, error))
        return false;
    if (golden->name[0] == '/' || golden->name[0] == '\0' || strchr(golden->name, '.'))
        return NODE_FAIL(name, error, "a golden's name is a relative path with no dots in it");
    return selector_parse(loader, events ? events : &all_events, body, &expectation->selector,
                          error) &&
           node_add_names(node_get(body, "ignore"), loader->arena, &golden->ignore, error) &&
           node_add_names(node_get(body, "symbols"), loader->arena, &golden->symbols, error);
}

static bool parse_trace(const struct loader *loader, const struct node *body,
                        struct expectation *expectation, struct error *error)
{
    struct conditions *facts = &expectation->fields;
    expectation->selector.session = node_get(body, "session");
    if (!node_expect_keys(body,
                          KEYS("session", "pid", "pointer-size", "sampling-interval-ns", "events",
                               "lost", "ended"),
                          error) ||
        !conditions_parse(body, loader->arena, facts, error))
        return false;
    size_t kept = 0;
    for (size_t i = 0; i < facts->count; i++) {
        if (strcmp(facts->items[i].key->text, "session") != 0)
            facts->items[kept++] = facts->items[i];
    }
    facts->count = kept;
    return kept > 0 || NODE_FAIL(body, error, "a trace check needs something to match");
}

// The kinds, in the order of their enum, and then the keys that any check may have.
static const char *const item_keys[] = {
    "count", "absent",   "fields", "values", "order", "increasing", "pairs",  "share",
    "stack", "interval", "golden", "trace",  "name",  "when",       "unless", NULL};
static body_parser *const body_parsers[EXPECT_KIND_COUNT] = {
    parse_count, parse_absent, parse_fields, parse_values,   parse_order,  parse_increasing,
    parse_pairs, parse_share,  parse_stack,  parse_interval, parse_golden, parse_trace};

bool expectation_parse(const struct loader *loader, const struct node *item,
                       struct expectation *expectation, struct error *error)
{
    *expectation = (struct expectation){.source = item};
    if (!node_expect_keys(item, item_keys, error))
        return false;
    const struct node *body = NULL;
    for (size_t i = 0; i < item->count; i++) {
        unsigned kind = 0;
        if (!node_as_choice(item->keys[i], item_keys, &kind, error) || kind >= EXPECT_KIND_COUNT)
            continue;
        if (body)
            return NODE_FAIL(item->keys[i], error, "one check to an item; put '- ' before '%s'",
                             item->keys[i]->text);
        expectation->kind = (enum expectation_kind)kind;
        expectation->place = item->keys[i];
        body = item->items[i];
    }
    if (!body)
        return NODE_FAIL(item, error, "this item has no check, such as `count` or `fields`");
    unsigned per = PER_TRACE;
    bool parsed =
        body_parsers[expectation->kind](loader, body, expectation, error) &&
        node_as_choice(node_get(body, "per"), KEYS("trace", "thread", "activity"), &per, error) &&
        node_as_text(node_get(item, "name"), &expectation->name, error) &&
        gate_parse(loader->glossary, item, "when", loader->arena, &expectation->gate, error);
    expectation->per = (enum grouping)per;
    return parsed;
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
    return true;
}
