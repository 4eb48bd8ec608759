#include "check/judge.h"
#include "cli/arguments.h"
#include "cli/findings_page.h"
#include "report/table.h"
#include "scenario/capabilities.h"
#include "scenario/suite.h"
#include "target/condition_table.h"

#include <stdlib.h>
#include <string.h>

enum {
    MEMBERS_PER_LINE = 3 // of a set of capabilities
};

// Nothing if there are no names.
static void append_names(struct text *cell, const char *label, const struct names *names)
{
    for (size_t i = 0; i < names->count; i++)
        text_format_safely(cell, "%s %s", i == 0 ? label : "", names->items[i]);
}

static void list_scenarios(const struct suite *suite, const struct arguments *arguments,
                           struct table *table)
{
    ARRAY_FOR_EACH(const struct scenario, scenario, &suite->scenarios) {
        text_append_safely(table_row(table, COLOUR_BOLD), scenario->id);
        if (arguments_flag(arguments, "names"))
            continue;
        text_append_safely(table_cell(table, COLOUR_NONE), scenario->title);
        if (!arguments_flag(arguments, "verbose"))
            continue;
        table_row(table, COLOUR_NONE);
        append_names(table_cell(table, COLOUR_DIM), "rules:", &scenario->rules);
        for (size_t j = 0; j < scenario->case_count; j++) {
            const struct requirements *requirements = &scenario->cases[j].requirements;
            table_row(table, COLOUR_NONE);
            struct text *cell = table_cell(table, COLOUR_DIM);
            text_format_safely(cell, "case %s", scenario->cases[j].name);
            append_names(cell, "; requires", &requirements->needed);
            append_names(cell, "; unless", &requirements->excluded);
        }
    }
}

// A scenario's subjects are its area, and those that it names.
static bool list_subjects(struct suite *suite, const struct arguments *arguments,
                          struct table *table)
{
    string_array uses = {0};
    bool had_memory = true;
    for (size_t i = 0; had_memory && i < suite->scenarios.count; i++) {
        const struct scenario *scenario = &suite->scenarios.items[i];
        const char *area = arena_copy(&suite->arena, scenario->id, strcspn(scenario->id, "/"));
        had_memory = area && ARRAY_PUSH(&uses, area);
        for (size_t j = 0; had_memory && j < scenario->subjects.count; j++)
            had_memory = ARRAY_PUSH(&uses, scenario->subjects.items[j]);
    }
    file_sort_paths(&uses, 0);
    for (size_t first = 0, end = 0; first < uses.count; first = end) {
        while (end < uses.count && strcmp(uses.items[end], uses.items[first]) == 0)
            end++;
        text_append_safely(table_row(table, COLOUR_BOLD), uses.items[first]);
        if (!arguments_flag(arguments, "names"))
            text_format(table_cell(table, COLOUR_NONE), "%zu scenario%s", end - first,
                        end - first == 1 ? "" : "s");
    }
    free(uses.items);
    return had_memory;
}

// Returns how many rules it listed.
static size_t list_rules(const struct definitions *definitions, const struct suite *suite,
                         const struct arguments *arguments, struct table *table)
{
    bool wants_uncovered = arguments_flag(arguments, "uncovered");
    size_t listed = 0;
    ARRAY_FOR_EACH(const struct rule, rule, &definitions->rules) {
        struct text citing = {0};
        for (size_t j = 0; j < suite->scenarios.count; j++) {
            if (names_contain(&suite->scenarios.items[j].rules, rule->id))
                text_format(&citing, " %s", suite->scenarios.items[j].id);
        }
        if (wants_uncovered ? citing.length == 0 : citing.length > 0 || suite->is_whole) {
            listed++;
            text_append_safely(table_row(table, COLOUR_BOLD), rule->id);
            if (!arguments_flag(arguments, "names")) {
                text_append_safely(table_cell(table, COLOUR_NONE), rule->level);
                text_append_safely(table_cell(table, COLOUR_NONE), rule->text);
            }
            if (arguments_flag(arguments, "verbose")) {
                table_row(table, COLOUR_NONE);
                table_cell(table, COLOUR_NONE);
                text_format_safely(table_cell(table, COLOUR_DIM), "checked by%s",
                                   citing.length > 0 ? text_string(&citing) : " nothing");
            }
        }
        text_free(&citing);
    }
    return listed;
}

static void append_source(struct text *out, const struct rule *rule)
{
    const char *const parts[][2] = {
        {"measured on ", rule->measured}, {"read from ", rule->read}, {"", rule->reasoned}};
    for (size_t i = 0, written = 0; i < COUNT_OF(parts); i++) {
        if (parts[i][1])
            text_format(out, "%s%s%s", written++ ? "; " : "", parts[i][0], parts[i][1]);
    }
}

// Rules are written in Markdown, so only a bar needs care in a table.
static void append_rule_tables(const rule_array *rules, struct text *out)
{
    for (size_t i = 0; i < rules->count; i++) {
        const struct rule *rule = &rules->items[i];
        if (i == 0 || strcmp(rule->subject, rule[-1].subject) != 0)
            text_format(out, "%s## %s\n\n| Rule | Level | Says | Source |\n|---|---|---|---|\n",
                        i > 0 ? "\n" : "", rule->subject);
        text_format(out, "| %s | %s | ", rule->id, rule->level);
        for (const char *at = rule->text; *at; at++)
            text_format(out, "%s%c", *at == '|' ? "\\" : "", *at);
        text_append(out, " | ");
        append_source(out, rule);
        text_append(out, " |\n");
    }
}

// Each group has a table of its own, under its heading.
static void list_capabilities(const struct definitions *definitions,
                              const struct arguments *arguments, struct text *out)
{
    bool coloured = terminal_has_colour(stdout);
    struct table table = {0};
    struct capability capability;
    for (size_t i = 0; capability_at(definitions, i, &capability); i++) {
        if (arguments_flag(arguments, "names")) {
            text_format(out, "%s\n", capability.name);
            continue;
        }
        if (capability.starts_group) {
            table_finish(&table, out, 2, coloured);
            text_format(out, "%s%s\n", i > 0 ? "\n" : "", capability.group);
        }
        text_append_safely(table_row(&table, COLOUR_BOLD), capability.name);
        text_append_safely(table_cell(&table, COLOUR_NONE), capability.description);
        for (size_t j = 0; j < node_item_count(capability.includes); j++) {
            if (j % MEMBERS_PER_LINE == 0) {
                table_row(&table, COLOUR_NONE);
                text_append(table_cell(&table, COLOUR_DIM), " ");
            }
            text_format(&table.content, " %s", node_item(capability.includes, j)->text);
        }
    }
    table_finish(&table, out, 2, coloured);
}

static void add_detail(struct table *table, const char *label, const struct node *node)
{
    if (!node)
        return;
    struct text flow = {0};
    node_append_flow(&flow, node);
    table_row(table, COLOUR_NONE);
    text_format_safely(table_cell(table, COLOUR_DIM), "%s%s", label, text_string(&flow));
    text_free(&flow);
}

static bool list_conditions(const struct definitions *definitions,
                            const struct arguments *arguments, struct table *table,
                            struct error *error)
{
    struct condition_table conditions = {0};
    bool wants_names = arguments_flag(arguments, "names");
    bool loaded = condition_table_load(&conditions, definitions,
                                       arguments_values(arguments, "condition-file"), error);
    for (size_t i = 0; loaded && i < conditions.conditions.count; i++) {
        const struct named_condition *condition = &conditions.conditions.items[i];
        text_append(table_row(table, COLOUR_BOLD), condition->name);
        if (!wants_names)
            text_append_safely(table_cell(table, COLOUR_NONE), condition->means);
        if (wants_names || !arguments_flag(arguments, "verbose"))
            continue;
        add_detail(table, "needs: ", node_get(condition->definition, "needs"));
        add_detail(table, "sets: ", node_get(condition->definition, "env"));
        add_detail(table, "proof: ", node_get(condition->definition, "proof"));
        add_detail(table, "matters to: ", node_get(condition->definition, "matters-to"));
    }
    for (size_t i = 0; loaded && !wants_names && i < conditions.covering.count; i++) {
        const char *name =
            condition_set_name(&conditions, conditions.covering.items[i], &conditions.arena);
        text_append(table_row(table, COLOUR_BOLD), i == 0 ? CONDITION_ALL : "");
        text_append(table_cell(table, COLOUR_NONE), name ? name : "");
        loaded = name || FAIL_MEMORY(error);
    }
    condition_table_free(&conditions);
    return loaded;
}

static bool take_topic(string_array *operands, const char *topic)
{
    if (operands->count == 0 || strcmp(operands->items[0], topic) != 0)
        return false;
    operands->items++;
    operands->count--;
    return true;
}

static enum exit_status list(const struct arguments *arguments, struct error *error)
{
    string_array selectors = arguments->operands;
    bool wants_uncovered = arguments_flag(arguments, "uncovered");
    bool wants_rules = take_topic(&selectors, "rules") || wants_uncovered;
    bool wants_capabilities = !wants_rules && take_topic(&selectors, "capabilities");
    bool wants_subjects = !wants_rules && !wants_capabilities && take_topic(&selectors, "subjects");
    bool wants_conditions =
        take_topic(&selectors, "conditions") || arguments_flag(arguments, "conditions");
    // `explore` is often told to write its scenarios to a folder of this name.
    bool wants_findings = !file_is_folder("findings") && take_topic(&selectors, "findings");
    if (!file_is_folder("scenarios"))
        take_topic(&selectors, "scenarios");
    struct definitions definitions = {0};
    struct suite suite = {0};
    struct table table = {0};
    struct text out = {0};
    enum exit_status status = EXIT_AS_EXPECTED;
    if (!definitions_load(&definitions, error) ||
        !suite_load(&suite, &definitions, check_kinds, &selectors, error))
        status = EXIT_BAD_INPUT;
    else if (wants_findings)
        status = findings_page_append(&definitions, &suite, &out, error) ? status : EXIT_BAD_INPUT;
    else if (arguments_flag(arguments, "markdown"))
        append_rule_tables(&definitions.rules, &out);
    else if (wants_conditions)
        status = list_conditions(&definitions, arguments, &table, error) ? status : EXIT_BAD_INPUT;
    else if (wants_capabilities)
        list_capabilities(&definitions, arguments, &out);
    else if (wants_subjects)
        status = list_subjects(&suite, arguments, &table) || FAIL_MEMORY(error) ? status
                                                                                : EXIT_NO_VERDICT;
    else if (!wants_rules)
        list_scenarios(&suite, arguments, &table);
    else if (list_rules(&definitions, &suite, arguments, &table) > 0 && wants_uncovered)
        status = EXIT_UNEXPECTED;
    table_finish(&table, &out, 0, terminal_has_colour(stdout));
    fputs(text_string(&out), stdout);
    text_free(&out);
    suite_free(&suite);
    definitions_free(&definitions);
    return status;
}

const struct command list_command = {
    .name = "list",
    .operands = "[subjects|rules|capabilities|findings] [SCENARIO]...",
    .summary = "Show the scenarios, their subjects, the rules, capabilities or conditions",
    .description = "It loads each scenario that it selects, so it also finds mistakes in them "
                   "without running anything.",
    .options =
        {
            {"names", NULL, "only the ids, one a line", false},
            {"verbose", NULL, "also each scenario's rules and cases, or each rule's scenarios",
             false},
            {"uncovered", NULL, "only the rules that no scenario cites; exit 1 if there is one",
             false},
            {"conditions", NULL, "the conditions that 'run --condition' takes", false},
            {"condition-file", "FILE", "more conditions", true},
            {"markdown", NULL, "every rule and how it is known, as Markdown tables", false},
        },
    .examples =
        {
            {"list binder --verbose", "one subject, with its cases"},
            {"list subjects", "the words that select every scenario about a subject"},
            {"list rules sampler", "the rules that the sampler's scenarios check"},
            {"list capabilities", "what a target file can declare"},
            {"list findings", "the known defects of real runtimes, as Markdown tables"},
        },
    .run = list,
};
