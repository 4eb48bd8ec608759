#include "yaml/test_yaml.h"

TestSuite(parse, .timeout = 120);

// The document in flow style, or the error.
static const char *parse(const char *content)
{
    static struct error error;
    const struct node *node = node_parse("t.yaml", content, strlen(content), &test_arena, &error);
    return node ? test_flow(node) : error.message;
}

Test(parse, scalars_stay_as_typed)
{
    cr_assert_str_eq(parse("[010, 0x1F, false, No, ~, null, 1.10, 1e3, '7', \"\", 12:30]"),
                     "[010, 0x1F, false, No, ~, null, 1.10, 1e3, 7, \"\", 12:30]");
}

Test(parse, nodes_know_their_place)
{
    const struct node *item =
        node_get(test_yaml("# note\na:\n  - x\n  -   y # why\n"), "a")->items[1];
    cr_assert_eq(item->line, 4);
    cr_assert_eq(item->column, 7);
    struct text line = {0};
    node_append_source_line(&line, item);
    cr_assert_str_eq(text_string(&line), "-   y # why");
    text_free(&line);
}

Test(parse, anchors_and_merges)
{
    static const struct example examples[] = {
        {"a: &x [1, 2]\nb: *x", "{a: [1, 2], b: [1, 2]}"},
        {"[&x 1, *x, &x 2, *x]", "[1, 1, 2, 2]"},
        {"- &x {a: 1, b: 1}\n- {<<: *x, b: 2}", ", {b: 2, a: 1}]"},
        {"- &x {a: 1}\n- &y {a: 2, b: 2}\n- {<<: [*x, *y]}", ", {a: 1, b: 2}]"},
        {"- &x {a: 1}\n- &y {<<: *x, b: 2}\n- {<<: *y, c: 3}", ", {c: 3, b: 2, a: 1}]"},
        {"%YAML 1.1\n---\na: 1\n...\n", "{a: 1}"},
    };
    assert_examples(parse, examples);
}

Test(parse, refuses_what_libyaml_lets_through)
{
    static const struct example examples[] = {
        {"", "t.yaml:1:1: the file is empty"},
        {"# only this\n", "t.yaml:1:1: the file is empty"},
        {"a: 1\nb: 2\na: 3", "t.yaml:3:1: the key 'a' is already on line 1"},
        {"a: !!int 1", "t.yaml:1:4: tags such as"},
        {"a: !x [1]", "t.yaml:1:4: tags such as '!x'"},
        {"a: !x {b: 1}", "t.yaml:1:4: tags such as '!x'"},
        {"a: \"x\\0y\"", "t.yaml:1:4: a value cannot hold a NUL"},
        {"a: 1\n---\nb: 2", "t.yaml:2:1: a second document"},
        {"[a]: 1", "t.yaml:1:1: a key must be plain text"},
        {"a: &x [*x]", "t.yaml:1:8: the anchor 'x' is not complete"},
        {"a: *y", "t.yaml:1:4: the anchor 'y'"},
        {"<<: 3", "t.yaml:1:5: expected a mapping"},
        {"<<: {a: 1}\n<<: {b: 1}", "t.yaml:2:1: a mapping has one `<<`"},
    };
    assert_examples(parse, examples);
}

Test(parse, syntax_errors_name_the_likely_cause)
{
    static const struct example examples[] = {
        {"a: [1,\nb: 2", "flow sequence that begins on line 1"},
        {"a:\n\tb: 1", "indented with spaces, not tabs"},
        {"a: {b: ${c}}", "quote a value that holds ${"},
        {"a: [${c}]", "quote a value that holds ${"},
        {"of: *\n", "quote a value that begins with * or >"},
        {"versions: >=10\n", "quote a value that begins with * or >"},
        {"```yaml\na: 1\n```", "remove the Markdown fence"},
        {"a:\xc2\xa0x\nb: 1", "the file has a no-break space"},
        {"title: GC: counts", "quote a value that holds ': '"},
        {"a: \"C:\\dotnet\"", "backslashes in single quotes"},
        {"a: 1\nb: caf\xe9 noir\n", "t.yaml:2:"},
        {"a: 1\nb: caf\xe9 noir\n", "save the file as UTF-8"},
    };
    assert_examples(parse, examples);
}

static const char *nested(int depth, const char *inside)
{
    static const char opening[] = "[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[";
    static const char closing[] = "]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]";
    return arena_format(&test_arena, "%.*s%s%.*s", depth, opening, inside, depth, closing);
}

Test(parse, depth_is_limited_through_aliases_too)
{
    const char *anchor = nested(20, "x");
    const struct example examples[] = {
        {nested(NODE_DEPTH_LIMIT, "x"), "[x]"},
        {nested(NODE_DEPTH_LIMIT + 1, "x"), "t.yaml:1:34: the document nests more than 32 deep"},
        {arena_format(&test_arena, "- &a %s\n- %s", anchor, nested(11, "*a")), "[x]"},
        {arena_format(&test_arena, "- &a %s\n- %s", anchor, nested(12, "*a")),
         "t.yaml:2:15: the document nests"},
    };
    assert_examples(parse, examples);
}

Test(parse, a_line_of_tabs_is_text_only_in_a_block_scalar)
{
    const struct node *node = test_yaml("a: 1\n\t\nb: |\n  x\n  \t\n\t\n  y\n \t\n\t# note\n"
                                        "c:\n  \t\n  d: >\n    p\n\n    q\n\t\n");
    cr_assert_str_eq(node_get(node, "a")->text, "1");
    cr_assert_str_eq(node_get(node, "b")->text, "x\n\t\n\ny\n");
    cr_assert_str_eq(node_get(node_get(node, "c"), "d")->text, "p\nq\n");
}
