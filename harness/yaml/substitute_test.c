#include "yaml/substitute.h"
#include "yaml/test_yaml.h"

TestSuite(substitute, .timeout = 120);

static const char *both_passes(const char *content)
{
    static struct error error;
    const struct node *node = test_yaml(content);
    const struct node *with = test_yaml("{n: 010, list: [a, b], later: '${pid}'}");
    struct record run = {0};
    record_set(&run, "pid", "77");
    record_set(&run, "odd", "${pid}");
    record_set(&run, "gc.*", "any");
    bool filled = node_substitute_nodes(&node, with, &test_arena, &error) &&
                  node_substitute(&node, &run, &test_arena, &error);
    record_free(&run);
    return filled ? test_flow(node) : error.message;
}

Test(substitute, fills_in_variables)
{
    static const struct example examples[] = {
        {"['${n}', '${n}-${pid}', $n, '$']", "[010, 010-77, $n, $]"},
        {"a: ${list}", "{a: [a, b]}"},
        {"${n}: x", "{010: x}"},
        {"['${later}', 'p${later}']", "[77, p77]"},
        {"['$${n}', '$${pid}']", "[${n}, ${pid}]"},
        {"['${odd}']", "[${pid}]"},
        {"['${gc.count}']", "[any]"},
    };
    assert_examples(both_passes, examples);
}

Test(substitute, refuses_mistakes)
{
    static const struct example examples[] = {
        {"a: 1\nb: ${pdi}", "t.yaml:2:4: ${pdi} has no value here; did you mean 'pid'?"},
        {"a: ${other.count}", "${other.count} has no value here"},
        {"a: x${list}", "t.yaml:1:4: ${list} is not text, so it must stand alone"},
        {"a: ${n", "t.yaml:1:4: ${ needs a name and a }"},
    };
    assert_examples(both_passes, examples);
}

Test(substitute, leaves_the_original_alone)
{
    const struct node *original = test_yaml("- &a ['${n}']\n- *a");
    const struct node *copy = original;
    struct error error;
    cr_assert(node_substitute_nodes(&copy, test_yaml("n: 1"), &test_arena, &error));
    cr_assert_str_eq(test_flow(copy), "[[1], [1]]");
    cr_assert_str_eq(test_flow(original), "[[${n}], [${n}]]");
}
