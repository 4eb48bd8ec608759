// Guesses whether two failures have the same cause: the same assertion fails in the same
// circumstances, such as overlapping sessions or a level filter. The kind of work does not count,
// since a broken level filter shows in every provider's events.
#include "explore/findings.h"

#include <ctype.h>
#include <string.h>

static bool features_include(const struct features *whole, const struct features *part,
                             size_t first)
{
    for (size_t feature = first; feature < MOST_FEATURES; feature++) {
        if (part->has[feature] && !whole->has[feature])
            return false;
    }
    return true;
}

// The last one, or MOST_FEATURES if there is none.
static size_t features_rarest(const struct features *features)
{
    for (size_t feature = MOST_FEATURES; feature-- > 0;) {
        if (features->has[feature])
            return feature;
    }
    return MOST_FEATURES;
}

static bool has_circumstances(const struct features *used)
{
    size_t rarest = features_rarest(used);
    return rarest >= FIRST_CIRCUMSTANCE && rarest < MOST_FEATURES;
}

// A crash or a hang does not say where it happened, so for those the kind of work counts too.
static size_t first_that_counts(const struct finding *finding)
{
    return finding->failure.is_fatal && !has_circumstances(&finding->used) ? 0 : FIRST_CIRCUMSTANCE;
}

static size_t naming_feature(const struct finding *finding)
{
    size_t rarest = features_rarest(&finding->used);
    return rarest >= first_that_counts(finding) ? rarest : MOST_FEATURES;
}

// A known failure must not hide every failure of its assertion, so any feature can be its trigger.
size_t finding_trigger(const struct finding *finding)
{
    return finding->is_known ? features_rarest(&finding->used) : naming_feature(finding);
}

// Where even plain events go missing, that explains why others do.
static bool explains(const struct finding *finding, const struct trial_failure *failure)
{
    bool is_of_plain_events = finding->failure.assertion && finding->used.has[PLAIN_EVENTS];
    for (size_t feature = PLAIN_EVENTS + 1; feature < FIRST_CIRCUMSTANCE; feature++)
        is_of_plain_events &= !finding->used.has[feature];
    return finding->failure.target == failure->target &&
           (strcmp(finding->failure.name, failure->name) == 0 ||
            (is_of_plain_events && failure->lacks_events));
}

const struct finding *findings_explain(const finding_array *findings,
                                       const struct trial_failure *failure,
                                       const struct features *used)
{
    for (size_t i = 0; i < findings->count; i++) {
        const struct finding *finding = &findings->items[i];
        size_t first = finding->is_known ? 0 : first_that_counts(finding);
        if (finding->is_known && finding_trigger(finding) == MOST_FEATURES)
            continue;
        if (explains(finding, failure) && features_include(used, &finding->used, first))
            return finding;
    }
    return NULL;
}

const struct finding *findings_match(const finding_array *findings,
                                     const struct trial_failure *failure,
                                     const struct features *used)
{
    for (size_t i = 0; i < findings->count; i++) {
        const struct finding *finding = &findings->items[i];
        bool is_same_failure = strcmp(finding->failure.name, failure->name) == 0;
        bool needs_no_more = features_include(&finding->used, used, FIRST_CIRCUMSTANCE);
        bool needs_no_less = features_include(used, &finding->used, FIRST_CIRCUMSTANCE);
        bool has_same_circumstances =
            has_circumstances(used) && needs_no_more && (is_same_failure || needs_no_less);
        // A workload that fails on its own also fails in whatever includes it.
        bool builds_on_it = features_rarest(&finding->used) < FIRST_CIRCUMSTANCE &&
                            features_include(used, &finding->used, 0);
        bool is_explained = explains(finding, failure) &&
                            features_include(used, &finding->used, first_that_counts(finding));
        if (finding->is_known || finding->failure.target != failure->target)
            continue;
        if (has_same_circumstances || builds_on_it || is_explained)
            return finding;
    }
    return NULL;
}

bool findings_have_name(const finding_array *findings, const char *name, bool is_known)
{
    for (size_t i = 0; i < findings->count; i++) {
        if (findings->items[i].is_known == is_known && strcmp(findings->items[i].name, name) == 0)
            return true;
    }
    return false;
}

static void append_name(struct text *name, const struct explore_data *data,
                        const struct finding *finding, const struct model_input *input)
{
    const struct matrix_cell *cell = &input->cell;
    size_t trigger = naming_feature(finding);
    if (cell->matrix)
        text_format(name, "%s-", cell->matrix->name);
    text_append(name, finding->failure.name);
    if (!cell->matrix && trigger < MOST_FEATURES)
        text_format(name, "-with-%s", data->features[trigger].name);
    for (size_t i = 0; cell->matrix && i < cell->matrix->axis_count; i++) {
        if (cell->values[i] > 0)
            text_format(name, "-%s", cell->matrix->axes[i].values->keys[cell->values[i]]->text);
    }
    if (cell->matrix && input->condition > 0)
        text_format(name, "-%s", data->conditions[input->condition].name);
}

struct finding finding_make(const finding_array *findings, const struct explore_data *data,
                            const struct trial_failure *failure, const struct trial *trial)
{
    struct finding finding = {.failure = *failure, .used = trial->generated.used};
    struct text name = {0};
    append_name(&name, data, &finding, &trial->input);
    int length = snprintf(finding.name, sizeof finding.name, "%.200s", text_string(&name));
    text_free(&name);
    for (char *at = finding.name; *at; at++)
        *at = isalnum((unsigned char)*at) ? *at : '-';
    for (unsigned number = 2; findings_have_name(findings, finding.name, false); number++)
        snprintf(finding.name + length, sizeof finding.name - (size_t)length, "-%u", number);
    return finding;
}
