// Marks the events, fields, commands, knobs and rules that the cases of a run checked.
#include "coverage/coverage.h"

#include <string.h>

static const struct coverage_reason unsupported = {
    "unsupported", "Its scenarios need a capability that these targets lack."};

// `provider` is NULL for any.
static void mark_checked(struct coverage *coverage, const struct row *row, enum coverage_kind kind,
                         const char *provider, size_t provider_length, const char *name)
{
    const char *scenario = row->scenario->id;
    ARRAY_FOR_EACH(struct coverage_group, group, &coverage->groups) {
        bool fits = group->kind == kind &&
                    (!provider || (strncasecmp(group->provider, provider, provider_length) == 0 &&
                                   group->provider[provider_length] == '\0'));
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

static void mark_uses(struct coverage *coverage, const struct row *row)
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
            // A case may name an event and read none. So a name counts only to say "unsupported".
            bool counts =
                kinds[j].kind != COVERAGE_EVENTS || row->result.outcome == OUTCOME_UNSUPPORTED;
            if (counts && text_starts_with(row->uses.items[i], kinds[j].prefix))
                mark_checked(coverage, row, kinds[j].kind, NULL, 0,
                             row->uses.items[i] + strlen(kinds[j].prefix));
        }
    }
}

// The line is PROVIDER/EVENT, and then its fields.
static void mark_fields(struct coverage *coverage, const struct row *row, const char *line)
{
    size_t provider_length = strcspn(line, "/");
    const char *event = line + provider_length + (line[provider_length] != '\0');
    int event_length = (int)strcspn(event, " ");
    for (const char *at = event + event_length; *at == ' '; at += 1 + strcspn(at + 1, " ")) {
        char name[256];
        snprintf(name, sizeof name, "%.*s.%.*s", event_length, event, (int)strcspn(at + 1, " "),
                 at + 1);
        mark_checked(coverage, row, COVERAGE_FIELDS, line, provider_length, name);
    }
}

// A field of an event that is left out is left out for the same reason. A provider's fields follow
// its events.
static void explain_fields(struct coverage_group *fields)
{
    const struct coverage_group *events = fields - 1;
    ARRAY_FOR_EACH(struct coverage_item, field, &fields->items) {
        const size_t *index = map_find(&events->indexes, field->name, strcspn(field->name, "."));
        if (!field->scenario && (!field->reason || field->reason == &unsupported))
            field->reason = events->items.items[*index].reason;
    }
}

static void mark_row(struct coverage *coverage, const struct row *row)
{
    mark_uses(coverage, row);
    ARRAY_FOR_EACH(const char *const, line, &row->result.fields_read)
        mark_fields(coverage, row, *line);
    for (size_t i = 0; i < row->scenario->rule_count; i++)
        mark_checked(coverage, row, COVERAGE_RULES, NULL, 0, row->scenario->rules[i].id);
    for (size_t i = 0; i < row->result.events_read.count; i++) {
        const char *event = row->result.events_read.items[i];
        const char *slash = strchr(event, '/');
        if (slash)
            mark_checked(coverage, row, COVERAGE_EVENTS, event, (size_t)(slash - event), slash + 1);
    }
}

bool coverage_add_run(struct coverage *coverage, const struct document *document,
                      struct error *error)
{
    bool has_real_row = false;
    ARRAY_FOR_EACH(const struct row, row, &document->rows) {
        if (names_contain(&coverage->imitations, row->target->runtime))
            continue;
        has_real_row = true;
        record_set(&coverage->targets, row->target->name, "");
        // An unexpected failure may have ended the case before it got to what it is about.
        if (row->row_status == ROW_UNSUPPORTED || row->row_status == ROW_KNOWN_FAILURE ||
            row->result.outcome == OUTCOME_PASS)
            mark_row(coverage, row);
    }
    ARRAY_FOR_EACH(struct coverage_group, group, &coverage->groups) {
        if (group->kind == COVERAGE_FIELDS)
            explain_fields(group);
    }
    if (coverage->is_out_of_memory || coverage->targets.failed)
        return FAIL_MEMORY(error);
    return has_real_row ||
           FAIL(error, "no result is from a real runtime, and those of the hosts do not count");
}
