#include "yaml/test_yaml.h"

struct arena test_arena;

const struct node *test_yaml(const char *content)
{
    struct error error;
    const struct node *node = node_parse("t.yaml", content, strlen(content), &test_arena, &error);
    cr_assert(node, "%s", error.message);
    return node;
}

const char *test_flow(const struct node *node)
{
    struct text text = {0};
    node_append_flow(&text, node);
    const char *flow = arena_copy(&test_arena, text.bytes, text.length);
    text_free(&text);
    return flow;
}

void assert_examples_of(const char *(*outcome)(const char *), const struct example *examples,
                        size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const char *actual = outcome(examples[i].input);
        cr_expect(strstr(actual, examples[i].wanted), "%.300s\ngives: %s\nnot:   %s",
                  examples[i].input, actual, examples[i].wanted);
    }
}
