// Credits each case of a run with what it checked.
#include "coverage/coverage.h"

#include <string.h>

static const struct coverage_reason unsupported = {
    "unsupported", "Its scenarios need a capability that these targets lack."};

// `provider` is NULL for any.
static void credit(struct coverage *coverage, const struct row *row, enum coverage_kind kind,
                   const char *provider, size_t provider_length, const char *name)
{
    const char *scenario = row->scenario->id;
    ARRAY_FOR_EACH(struct coverage_group, group, &coverage->groups) {
        bool fits = group->kind == kind &&
                    (!provider || (strncasecmp(group->title, provider, provider_length) == 0 &&
                                   group->title[provider_length] == '\0'));
        const size_t *index = fits ? map_find(&group->indexes, name, strlen(name)) : NULL;
        struct coverage_item *item = index ? &group->items.items[*index] : NULL;
        if (!item || item->scenario)
            continue;
        if (row->result.outcome == OUTCOME_UNSUPPORTED) {
            item->reason = item->reason ? item->reason : &unsupported;
            continue;
        }
        item->scenario = arena_copy(&coverage->arena, scenario, strlen(scenario));
        item->reason = NULL;
        coverage->is_out_of_memory |= !item->scenario;
    }
}

static void credit_uses(struct coverage *coverage, const struct row *row)
{
    static const struct {
        const char *prefix;
        enum coverage_kind kind;
    } kinds[] = {
        {"command ", COVERAGE_COMMANDS},
        {"via ipc ", COVERAGE_COMMANDS},
        {"variable ", COVERAGE_KNOBS},
        {"event ", COVERAGE_EVENTS},
    };
    for (size_t i = 0; i < row->uses.count; i++) {
        for (size_t j = 0; j < COUNT_OF(kinds); j++) {
            // Naming an event is not reading one, so that only ever explains why none was read.
            bool counts =
                kinds[j].kind != COVERAGE_EVENTS || row->result.outcome == OUTCOME_UNSUPPORTED;
            if (counts && text_starts_with(row->uses.items[i], kinds[j].prefix))
                credit(coverage, row, kinds[j].kind, NULL, 0,
                       row->uses.items[i] + strlen(kinds[j].prefix));
        }
    }
}

static void credit_row(struct coverage *coverage, const struct row *row)
{
    credit_uses(coverage, row);
    for (size_t i = 0; i < row->scenario->rule_count; i++)
        credit(coverage, row, COVERAGE_RULES, NULL, 0, row->scenario->rules[i].id);
    for (size_t i = 0; i < row->result.events_read.count; i++) {
        const char *event = row->result.events_read.items[i];
        const char *slash = strchr(event, '/');
        if (slash)
            credit(coverage, row, COVERAGE_EVENTS, event, (size_t)(slash - event), slash + 1);
    }
}

static bool note_target(struct coverage *coverage, const char *name)
{
    if (names_contain(&(struct names){coverage->targets.items, coverage->targets.count}, name))
        return true;
    const char *copy = arena_copy(&coverage->arena, name, strlen(name));
    return copy && ARRAY_PUSH(&coverage->targets, copy);
}

bool coverage_add_run(struct coverage *coverage, const struct document *document,
                      struct error *error)
{
    bool has_real_row = false;
    ARRAY_FOR_EACH(const struct row, row, &document->rows) {
        if (names_contain(&coverage->imitations, row->target->runtime))
            continue;
        has_real_row = true;
        coverage->is_out_of_memory |= !note_target(coverage, row->target->name);
        // An unexpected failure may have ended the case before it got to what it is about.
        if (row->row_status == ROW_UNSUPPORTED || row->row_status == ROW_KNOWN_FAILURE ||
            row->result.outcome == OUTCOME_PASS)
            credit_row(coverage, row);
    }
    if (coverage->is_out_of_memory)
        return FAIL_MEMORY(error);
    return has_real_row ||
           FAIL(error, "no result is from a real runtime, and those of the hosts do not count");
}
