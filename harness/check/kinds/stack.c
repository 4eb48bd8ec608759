// Every stack, or a share of them, has certain methods.
#include "check/context.h"
#include "platform/wildcard.h"

#include <inttypes.h>

enum {
    FRAMES_SHOWN = 10
};

struct stack {
    const char *top;
    struct names has;
    const struct matcher *frames;
    double share;
};

static bool parse(const struct loader *loader, const struct node *body,
                  struct expectation *expectation, struct error *error)
{
    struct stack *stack = expectation->details;
    stack->share = 1;
    if (!expectation_parse_selection(loader, body,
                                     KEYS("of", SELECTOR_KEYS, "top", "has", "frames", "share"),
                                     "of", expectation->selectors, error))
        return false;
    if (!node_as_text(node_get(body, "top"), &stack->top, error) ||
        !node_add_names(node_get(body, "has"), loader->arena, &stack->has, error))
        return false;
    if (!matcher_parse(node_get(body, "frames"), loader->arena, &stack->frames, error) ||
        !node_as_real(node_get(body, "share"), 0.01, 1, &stack->share, error))
        return false;
    if (!stack->top && stack->has.count == 0 && !stack->frames)
        return NODE_FAIL(body, error, "a stack check needs `top`, `has` or `frames`");
    return true;
}

static void describe(const struct expectation *expectation, struct text *expected)
{
    const struct stack *stack = expectation->details;
    text_append(expected, "a stack with");
    if (stack->top)
        text_format(expected, " %s on top,", stack->top);
    for (size_t i = 0; i < stack->has.count; i++)
        text_format(expected, " %s%s", stack->has.items[i],
                    i + 1 < stack->has.count ? " above" : " in it,");
    if (stack->frames) {
        text_append_char(expected, ' ');
        node_append_flow(expected, matcher_node(stack->frames));
        text_append(expected, " frames,");
    }
    text_format(expected, " in %s%g%% of ", stack->share < 1 ? "at least " : "",
                stack->share * 100);
    selector_describe(expectation->selectors, expected);
}

static bool frame_is(const struct check_context *check, uint64_t address, const char *glob)
{
    const char *method = nettrace_methods_find(&check->session_trace->methods, address);
    return method && wildcard_matches(glob, method);
}

static bool fits(const struct check_context *check, const struct nettrace_event *event)
{
    const struct stack *stack = check->expectation->details;
    size_t found = 0;
    for (size_t i = 0; i < event->stack_depth && found < stack->has.count; i++)
        found += frame_is(check, event->stack[i], stack->has.items[found]);
    return found == stack->has.count &&
           (!stack->top ||
            (event->stack_depth > 0 && frame_is(check, event->stack[0], stack->top))) &&
           (!stack->frames || matcher_matches_count(stack->frames, event->stack_depth));
}

static void on_event(struct check_context *check, void *matching,
                     const struct nettrace_event *event)
{
    *(uint64_t *)matching += fits(check, event);
}

static void show_mismatch(struct check_context *check, void *unused,
                          const struct nettrace_event *event)
{
    (void)unused;
    const struct nettrace_methods *methods = &check->session_trace->methods;
    if (check->detail.length > 0 || fits(check, event))
        return;
    check_show_event(check, event);
    check_record_value(check, "frames", event->stack_depth);
    text_format(&check->detail, "has %" PRIu32 " frames%s\n", event->stack_depth,
                methods->ranges.count == 0 ? ", and the trace names no methods" : "");
    for (size_t i = 0; i < event->stack_depth && i < FRAMES_SHOWN; i++) {
        const char *method = nettrace_methods_find(methods, event->stack[i]);
        if (method)
            text_format(&check->detail, "  %s\n", method);
        else
            text_format(&check->detail, "  0x%" PRIx64 "\n", event->stack[i]);
    }
}

static void finish(struct check_context *check, void *matching)
{
    const struct stack *stack = check->expectation->details;
    if (!check_judge_share(check, *(uint64_t *)matching, stack->share, 1))
        return;
    // One from the middle is more typical than the first.
    check_replay(check, check->event_count / 2, check->event_count, show_mismatch, NULL);
    check_replay(check, 0, check->event_count / 2, show_mismatch, NULL);
}

const struct check_kind stack_check = {.syntax = {"stack", sizeof(struct stack), .parse = parse},
                                       .state_size = sizeof(uint64_t),
                                       .describe = describe,
                                       .on_event = on_event,
                                       .finish = finish,
                                       .takes_any_order = true};
