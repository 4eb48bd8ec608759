// Writes the coverage as text or JSON.
#include "coverage/coverage.h"
#include "result/fields.h"

#include <string.h>

enum {
    LINE_WIDTH = 100
};

enum state {
    CHECKED,
    LEFT_OUT,
    UNEXPLAINED,
    STATE_COUNT,
};

static const char *const state_names[] = {"checked", "left_out", "unexplained"};

static enum state state_of(const struct coverage_item *item)
{
    return item->scenario ? CHECKED : item->reason ? LEFT_OUT : UNEXPLAINED;
}

static size_t count(const struct coverage_group *group, enum state state)
{
    size_t found = 0;
    for (size_t i = 0; i < group->items.count; i++)
        found += state_of(&group->items.items[i]) == state;
    return found;
}

// The names that are in one state for one reason, group by group.
static void append_names(struct text *out, const struct coverage *coverage, enum state state,
                         const struct coverage_reason *reason)
{
    ARRAY_FOR_EACH(const struct coverage_group, group, &coverage->groups) {
        size_t line_start = 0;
        ARRAY_FOR_EACH(const struct coverage_item, item, &group->items) {
            if (state_of(item) != state || item->reason != reason)
                continue;
            if (line_start == 0)
                text_format(out, "  %s:", group->title);
            if (line_start == 0 || out->length - line_start + strlen(item->name) > LINE_WIDTH) {
                line_start = out->length;
                text_append(out, "\n   ");
            }
            text_format(out, " %s", item->name);
        }
        text_append(out, line_start > 0 ? "\n" : "");
    }
}

// The reasons are in the order of the first thing that has each.
static void append_reasons(struct text *out, const struct coverage *coverage, bool lists_all)
{
    struct map counts = {0}; // by the reason's address
    ARRAY_OF(const struct coverage_reason *) reasons = {0};
    ARRAY_FOR_EACH(const struct coverage_group, group, &coverage->groups) {
        ARRAY_FOR_EACH(const struct coverage_item, item, &group->items) {
            if (!item->reason)
                continue;
            size_t *uses = map_insert(&counts, &item->reason, sizeof(void *), 0);
            out->failed |= !uses || (++*uses == 1 && !ARRAY_PUSH(&reasons, item->reason));
        }
    }
    for (size_t i = 0; i < reasons.count; i++) {
        text_format(out, "%s%4zu  %s\n", lists_all ? "\n" : "",
                    *map_find(&counts, &reasons.items[i], sizeof(void *)), reasons.items[i]->text);
        if (lists_all)
            append_names(out, coverage, LEFT_OUT, reasons.items[i]);
    }
    free(reasons.items);
    map_free(&counts);
}

void coverage_append_text(struct text *out, const struct coverage *coverage, bool lists_all)
{
    text_append(out, "What the suite checks on ");
    for (size_t i = 0; i < coverage->targets.entries.count; i++)
        text_format_safely(out, "%s%s", i > 0 ? ", " : "", coverage->targets.entries.items[i].key);
    text_format(out, "\n\n%-50s %5s %8s %9s %12s\n", "", "all", "checked", "left out",
                "unexplained");
    size_t totals[STATE_COUNT] = {0};
    ARRAY_FOR_EACH(const struct coverage_group, group, &coverage->groups) {
        bool is_provider = group->kind == COVERAGE_EVENTS;
        text_format(out, "%s%-*s %5zu %8zu %9zu %12zu\n", is_provider ? "events of " : "",
                    is_provider ? 40 : 50, group->title, group->items.count, count(group, CHECKED),
                    count(group, LEFT_OUT), count(group, UNEXPLAINED));
        for (enum state state = 0; state < STATE_COUNT; state++)
            totals[state] += count(group, state);
    }
    if (lists_all) {
        text_append(out, "\nChecked:\n");
        append_names(out, coverage, CHECKED, NULL);
    }
    if (totals[LEFT_OUT] > 0)
        text_append(out, lists_all ? "\nLeft out:\n" : "\nLeft out (--all names them):\n");
    append_reasons(out, coverage, lists_all);
    if (totals[UNEXPLAINED] > 0)
        text_append(out, "\nNot checked in this run, and no reason is known:\n");
    append_names(out, coverage, UNEXPLAINED, NULL);
}

static json_t *item_json(const struct coverage_group *group, const struct coverage_item *item)
{
    const struct coverage_reason *reason = item->reason;
    return json_pack("{ss* ss sb ss* ss* ss*}", "provider", group->provider, "name", item->name,
                     "checked", item->scenario != NULL, "scenario", item->scenario, "left_out",
                     reason ? reason->id : NULL, "reason", reason ? reason->text : NULL);
}

static json_t *totals_json(const struct coverage_group *group)
{
    json_t *object = json_pack("{sssI}", "of", group->title, "all", (json_int_t)group->items.count);
    for (enum state state = 0; state < STATE_COUNT; state++)
        fields_put(&object, state_names[state], json_integer((json_int_t)count(group, state)));
    return object;
}

void coverage_append_json(struct text *out, const struct coverage *coverage)
{
    json_t *targets = json_array(), *totals = json_array();
    ARRAY_FOR_EACH(const struct record_entry, target, &coverage->targets.entries)
        fields_append(&targets, json_string(target->key));
    ARRAY_FOR_EACH(const struct coverage_group, group, &coverage->groups)
        fields_append(&totals, totals_json(group));
    json_t *document = json_pack("{sisoso}", "format", 1, "targets", targets, "totals", totals);
    for (enum coverage_kind kind = 0; kind < COVERAGE_KIND_COUNT; kind++) {
        json_t *items = json_array();
        ARRAY_FOR_EACH(const struct coverage_group, group, &coverage->groups) {
            for (size_t j = 0; group->kind == kind && j < group->items.count; j++)
                fields_append(&items, item_json(group, &group->items.items[j]));
        }
        fields_put(&document, coverage_kind_names[kind], items);
    }
    fields_append_json(out, document, JSON_INDENT(2));
    text_append_char(out, '\n');
}
