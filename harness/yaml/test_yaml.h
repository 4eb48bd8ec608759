// YAML from string literals, for the tests. Every document is called t.yaml.
#ifndef YAML_TEST_YAML_H
#define YAML_TEST_YAML_H

#include "base/array.h"
#include "yaml/node.h"

#include <criterion/criterion.h>
#include <string.h>

// An input, and a text that its result or its error must hold.
struct example {
    const char *input;
    const char *wanted;
};

// Lasts as long as the test, which has a process of its own.
extern struct arena test_arena;

const struct node *test_yaml(const char *content);
const char *test_flow(const struct node *node);

void assert_examples_of(const char *(*outcome)(const char *), const struct example *examples,
                        size_t count);
#define assert_examples(outcome, examples) assert_examples_of(outcome, examples, COUNT_OF(examples))

#endif
