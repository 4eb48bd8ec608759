// The porter's view. A known failure counts as a failure here: it is still a gap in conformance.
#include "base/map.h"
#include "report/causes.h"
#include "report/describe.h"
#include "report/render.h"
#include "report/terminal.h"

#include <stdlib.h>
#include <string.h>

enum {
    LEVEL_COUNT = 3,
    ANY_LEVEL = LEVEL_COUNT,
    MOST_RULES_NAMED = 8,
};

static const char *const levels[LEVEL_COUNT] = {"MUST", "SHOULD", "varies"};

struct score {
    size_t passed;
    size_t failed;
    size_t unjudged;
};

struct rule_score {
    const struct document_rule *rule;
    struct score score;
};

static void add_case(struct score *score, const struct row *row)
{
    score->passed += row->result.outcome == OUTCOME_PASS;
    score->failed += row->result.outcome == OUTCOME_FAIL;
    score->unjudged += row->result.outcome != OUTCOME_PASS && row->result.outcome != OUTCOME_FAIL;
}

// A case counts under the strictest level of the rules that it cites.
static void add_by_level(struct score scores[LEVEL_COUNT + 1], const struct row *row)
{
    add_case(&scores[ANY_LEVEL], row);
    for (size_t level = 0; level < LEVEL_COUNT; level++) {
        for (size_t i = 0; i < row->scenario->rule_count; i++) {
            if (strcmp(row->scenario->rules[i].level, levels[level]) == 0) {
                add_case(&scores[level], row);
                return;
            }
        }
    }
}

static void append_scores(struct table *table, const struct score scores[LEVEL_COUNT + 1])
{
    for (const struct score *score = scores; score <= &scores[ANY_LEVEL]; score++) {
        if (score->passed + score->failed == 0)
            text_append(table_cell(table, COLOUR_DIM), "-");
        else
            text_format(table_cell(table, score->failed ? COLOUR_RED : COLOUR_GREEN), "%zu/%zu",
                        score->passed, score->passed + score->failed);
    }
    if (scores[ANY_LEVEL].unjudged > 0)
        text_format(table_cell(table, COLOUR_DIM), "%zu", scores[ANY_LEVEL].unjudged);
}

static void append_headings(struct table *table, const char *const *headings)
{
    text_append(table_row(table, COLOUR_BOLD), *headings);
    while (*++headings)
        text_append(table_cell(table, COLOUR_BOLD), *headings);
}

static void append_areas(struct text *out, const struct document *document,
                         const struct document_target *target, bool coloured)
{
    struct table table = {0};
    append_headings(&table, (const char *[]){"Cases passed", levels[0], levels[1], levels[2], "all",
                                             "not judged", NULL});
    struct score totals[LEVEL_COUNT + 1] = {{0}};
    for (size_t i = 0; i < document->rows.count;) {
        const char *area = document->rows.items[i].scenario->id;
        size_t length = strcspn(area, "/");
        struct score scores[LEVEL_COUNT + 1] = {{0}};
        for (; i < document->rows.count; i++) {
            const struct row *row = &document->rows.items[i];
            if (strncmp(row->scenario->id, area, length + 1) != 0)
                break;
            if (row->target == target) {
                add_by_level(scores, row);
                add_by_level(totals, row);
            }
        }
        text_append_printable(table_row(&table, COLOUR_NONE), area, length);
        append_scores(&table, scores);
    }
    text_append(table_row(&table, COLOUR_BOLD), "all");
    append_scores(&table, totals);
    table_finish(&table, out, 0, coloured);
}

static void append_level(struct table *table, const char *level, const struct rule_score *rules,
                         size_t count)
{
    struct score total = {0};
    struct text broken = {0};
    for (const struct rule_score *rule = rules; rule != rules + count; rule++) {
        if (strcmp(rule->rule->level, level) != 0)
            continue;
        if (rule->score.failed == 0) {
            ++*(rule->score.passed ? &total.passed : &total.unjudged);
        } else if (++total.failed <= MOST_RULES_NAMED + 1) {
            text_append(&broken, total.failed > 1 ? " " : "not met: ");
            text_append_safely(&broken, total.failed > MOST_RULES_NAMED ? "..." : rule->rule->id);
        }
    }
    text_append(table_row(table, COLOUR_NONE), level);
    text_format(table_cell(table, COLOUR_NONE), "%zu", total.passed);
    text_format(table_cell(table, total.failed ? COLOUR_RED : COLOUR_NONE), "%zu", total.failed);
    text_format(table_cell(table, COLOUR_NONE), "%zu", total.unjudged);
    text_append(table_cell(table, COLOUR_NONE), text_string(&broken));
    table->content.failed |= broken.failed;
    text_free(&broken);
}

static void append_rules(struct text *out, const struct document *document,
                         const struct document_target *target, bool coloured)
{
    ARRAY_OF(struct rule_score) rules = {0};
    struct map by_id = {0};
    out->failed |= !ARRAY_RESERVE(&rules, 1);
    ARRAY_FOR_EACH(const struct row, row, &document->rows) {
        size_t count = row->target == target ? row->scenario->rule_count : 0;
        for (size_t j = 0; !out->failed && j < count; j++) {
            struct rule_score fresh = {.rule = &row->scenario->rules[j]};
            size_t *slot = map_insert(&by_id, fresh.rule->id, strlen(fresh.rule->id), rules.count);
            if (slot && (*slot < rules.count || ARRAY_PUSH(&rules, fresh)))
                add_case(&rules.items[*slot].score, row);
            else
                out->failed = true;
        }
    }
    struct table table = {0};
    append_headings(&table, (const char *[]){"Rules", "met", "not met", "not judged", NULL});
    for (size_t i = 0; !out->failed && i < LEVEL_COUNT; i++)
        append_level(&table, levels[i], rules.items, rules.count);
    table_finish(&table, out, 0, coloured);
    map_free(&by_id);
    free(rules.items);
}

static void append_cause(struct text *out, const struct cause *cause)
{
    text_format(out, "%zu %s", cause->case_count,
                cause->case_count == 1 ? "case fails" : "cases fail");
    if (cause->kind == CAUSE_SCENARIO) {
        text_append(out, " in this scenario");
    } else {
        text_append(out, cause->kind == CAUSE_USE    ? ", and none passes, with: "
                         : cause->kind == CAUSE_VERB ? " because the agent lacks the verb '"
                                                     : " the check '");
        text_append_safely(out, cause->name);
        text_append(out, cause->kind == CAUSE_USE ? "" : "'");
    }
    text_append(out, ". Start with ");
    describe_name(out, cause->simplest);
    text_append(out, "\n   ");
    describe_briefly(out, cause->simplest);
    text_append_char(out, '\n');
    describe_lines(out, cause->simplest->rerun, 3);
}

void render_conformance(struct text *out, const struct document *document,
                        const struct document_target *target, bool coloured)
{
    text_append(out, "Conformance of ");
    describe_target(out, document, target);
    text_append(out, "\n\n");
    append_areas(out, document, target, coloured);
    text_append_char(out, '\n');
    append_rules(out, document, target, coloured);
    text_append_char(out, '\n');

    struct causes causes;
    out->failed |= !causes_find(&causes, document, target);
    if (causes.count == 0)
        return;
    terminal_paint(out, coloured, COLOUR_BOLD, "Fix in this order");
    text_append_char(out, '\n');
    for (size_t i = 0; i < causes.count; i++) {
        text_format(out, "%zu. ", i + 1);
        append_cause(out, &causes.items[i]);
    }
    if (causes.cases_left > 0)
        text_format(out, "Failing cases beyond these: %zu\n", causes.cases_left);
    text_append_char(out, '\n');
}
