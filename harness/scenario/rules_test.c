#include "scenario/definitions.h"
#include "scenario/rules.h"
#include "yaml/test_yaml.h"

#include <stdlib.h>
#include <string.h>

TestSuite(rules, .timeout = 120);

#define FILE_OF(rule) "title: T\nrules:\n  A-1: {" rule "}"

// Reads the file after one that defines B-1.
static const char *refusal(const char *content)
{
    static struct error error;
    rule_array rules = {0};
    cr_assert(rules_parse(
        &rules, test_yaml("{title: U, rules: {B-1: {level: MUST, says: x, read: y}}}"), &error));
    bool parsed = rules_parse(&rules, test_yaml(content), &error);
    rules_free(&rules);
    return parsed ? "accepted" : error.message;
}

Test(rules, mistakes_are_refused)
{
    static const struct example examples[] = {
        {FILE_OF("level: varies, says: x, measured: y, read: z"), "accepted"},
        {FILE_OF("level: MUST, says: x, measured: y"), "accepted"},
        {FILE_OF("level: observed, says: x, measured: y"), "accepted"},
        {FILE_OF("level: observed, says: x, reasoned: y"), "where A-1 was observed"},
        {FILE_OF("level: MAY, says: x, read: y"), "t.yaml:3:16: 'MAY' is not allowed"},
        {FILE_OF("level: MUST, says: x"), "say how A-1 is known"},
        {FILE_OF("level: MUST, read: x"), "'says'"},
        {"{title: T, rules: {B-1: {}}}", "t.yaml:1:20: B-1 is defined twice"},
        {"{format: 2, title: T, rules: {}}", "format"},
        {"[]", "found a list"},
    };
    assert_examples(refusal, examples);
}

Test(rules, each_shipped_must_links_to_what_requires_it)
{
    static struct definitions definitions;
    struct error error;
    cr_assert(definitions_load(&definitions, &error), "%s", error.message);
    size_t musts = 0;
    ARRAY_FOR_EACH(const struct rule, rule, &definitions.rules) {
        if (strcmp(rule->level, "MUST") != 0)
            continue;
        musts++;
        cr_expect(rule->read && strstr(rule->read, "https://"),
                  "%s: link to what requires it in 'read', or make its level 'observed'", rule->id);
    }
    cr_expect(musts > 0);
    definitions_free(&definitions);
}
