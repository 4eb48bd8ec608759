// The conformance report: a target's scores by area and rule, and what to fix first. A known
// failure counts as a failure here, because it is still a gap in conformance.
#include "base/map.h"
#include "report/causes.h"
#include "report/describe.h"
#include "report/render.h"
#include "report/table.h"
#include "result/fields.h"

#include <stdlib.h>
#include <string.h>

enum {
    LEVEL_COUNT = 4,
    ANY_LEVEL = LEVEL_COUNT,
    MOST_RULES_NAMED = 8,
};

static const char *const levels[LEVEL_COUNT] = {"MUST", "SHOULD", "varies", "observed"};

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

struct area_score {
    const char *name; // NULL for all areas together
    size_t length;
    struct score scores[LEVEL_COUNT + 1];
};

typedef ARRAY_OF(struct area_score) area_scores;

// The last one is the total. False when memory runs out.
static bool score_areas(const struct document *document, const struct document_target *target,
                        area_scores *areas)
{
    struct area_score total = {0};
    ARRAY_FOR_EACH(const struct row, row, &document->rows) {
        struct area_score added = {.name = row->scenario->id,
                                   .length = strcspn(row->scenario->id, "/")};
        bool is_new = areas->count == 0 || strncmp(added.name, areas->items[areas->count - 1].name,
                                                   added.length + 1) != 0;
        if (is_new && !ARRAY_PUSH(areas, added))
            return false;
        if (row->target == target) {
            add_by_level(areas->items[areas->count - 1].scores, row);
            add_by_level(total.scores, row);
        }
    }
    return ARRAY_PUSH(areas, total);
}

static void append_areas(struct text *out, const struct document *document,
                         const struct document_target *target, bool coloured)
{
    struct table table = {0};
    table_headings(&table, (const char *[]){"Cases passed", levels[0], levels[1], levels[2],
                                            levels[3], "all", "not judged", NULL});
    area_scores areas = {0};
    out->failed |= !score_areas(document, target, &areas);
    ARRAY_FOR_EACH(const struct area_score, area, &areas) {
        if (area->name)
            text_append_printable(table_row(&table, COLOUR_NONE), area->name, area->length);
        else
            text_append(table_row(&table, COLOUR_BOLD), "all");
        append_scores(&table, area->scores);
    }
    free(areas.items);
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
            text_format_safely(&broken, "%s%s", total.failed > 1 ? " " : "not met: ",
                               total.failed > MOST_RULES_NAMED ? "..." : rule->rule->id);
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
            struct rule_score added = {.rule = &row->scenario->rules[j]};
            size_t *slot = map_insert(&by_id, added.rule->id, strlen(added.rule->id), rules.count);
            if (!slot || (*slot == rules.count && !ARRAY_PUSH(&rules, added)))
                out->failed = true;
            else if (row->result.outcome == OUTCOME_FAIL &&
                     !describe_may_have_broken(row, added.rule->id))
                rules.items[*slot].score.passed++;
            else
                add_case(&rules.items[*slot].score, row);
        }
    }
    struct table table = {0};
    table_headings(&table, (const char *[]){"Rules", "met", "not met", "not judged", NULL});
    for (size_t i = 0; !out->failed && i < LEVEL_COUNT; i++)
        append_level(&table, levels[i], rules.items, rules.count);
    table_finish(&table, out, 0, coloured);
    map_free(&by_id);
    free(rules.items);
}

static void append_cause_summary(struct text *out, const struct cause *cause)
{
    text_format(out, "%zu %s", cause->case_count,
                cause->case_count == 1 ? "case fails" : "cases fail");
    if (cause->kind == CAUSE_SCENARIO)
        text_append(out, " in one scenario");
    else if (cause->kind == CAUSE_USE)
        text_format_safely(out, " with %s, and none passes with it", cause->name);
    else if (cause->kind == CAUSE_VERB)
        text_format_safely(out, " because the agent lacks the verb '%s'", cause->name);
    else
        text_format_safely(out, " the check '%s'", cause->name);
    if (cause->required_count == 0)
        text_append(out, " (observed behaviour only)");
}

static void append_cause(struct text *out, const struct cause *cause)
{
    append_cause_summary(out, cause);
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
    if (causes.cases_upstream > 0)
        text_format(out, "Failing cases that are known upstream, and not yours to fix: %zu\n\n",
                    causes.cases_upstream);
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

static json_t *area_to_json(const struct area_score *area)
{
    json_t *scores = json_array();
    FOR_EACH(const struct score, score, area->scores, LEVEL_COUNT + 1)
        fields_append(&scores, json_pack("[III]", (json_int_t)score->passed,
                                         (json_int_t)score->failed, (json_int_t)score->unjudged));
    return json_pack("{so so}", "area",
                     area->name ? json_stringn(area->name, area->length) : json_null(), "scores",
                     scores);
}

static json_t *cause_to_json(const struct document *document, const struct cause *cause)
{
    struct text summary = {0}, failure = {0};
    append_cause_summary(&summary, cause);
    describe_briefly(&failure, cause->simplest);
    return json_pack("{so so sI}", "summary", fields_take_text(&summary), "failure",
                     fields_take_text(&failure), "start_with",
                     (json_int_t)(cause->simplest - document->rows.items));
}

json_t *conformance_to_json(const struct document *document, const struct document_target *target)
{
    area_scores areas = {0};
    struct causes causes;
    if (!score_areas(document, target, &areas) || !causes_find(&causes, document, target)) {
        free(areas.items);
        return NULL;
    }
    json_t *area_list = json_array();
    ARRAY_FOR_EACH(const struct area_score, area, &areas)
        fields_append(&area_list, area_to_json(area));
    free(areas.items);
    json_t *cause_list = json_array();
    FOR_EACH(const struct cause, cause, causes.items, causes.count)
        fields_append(&cause_list, cause_to_json(document, cause));
    return json_pack("{so so so sI sI}", "levels",
                     fields_of_names(&(struct names){(const char **)levels, LEVEL_COUNT}), "areas",
                     area_list, "causes", cause_list, "cases_left", (json_int_t)causes.cases_left,
                     "cases_upstream", (json_int_t)causes.cases_upstream);
}
