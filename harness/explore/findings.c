// A cause is taken to be a symptom together with the conditions that it needs. The workload only
// carries it: a broken level filter shows in every provider's events.
#include "explore/findings.h"

#include <string.h>

static bool has_conditions(const struct features *used)
{
    enum feature rarest = features_rarest(used);
    return rarest >= FEATURE_FIRST_CONDITION && rarest < FEATURE_COUNT;
}

// A crash or a hang says nothing of its place, so there the workload counts too.
static enum feature first_that_counts(const struct finding *finding)
{
    return finding->symptom.ends_case && !has_conditions(&finding->used) ? 0
                                                                         : FEATURE_FIRST_CONDITION;
}

enum feature finding_trigger(const struct finding *finding)
{
    enum feature rarest = features_rarest(&finding->used);
    return rarest >= first_that_counts(finding) ? rarest : FEATURE_COUNT;
}

// Where even plain events go missing, it is no news that others do.
static bool accounts_for(const struct finding *finding, const struct symptom *symptom)
{
    bool is_of_plain_events = finding->symptom.topic && finding->used.has[FEATURE_EMIT];
    for (enum feature feature = FEATURE_EMIT + 1; feature < FEATURE_FIRST_CONDITION; feature++)
        is_of_plain_events &= !finding->used.has[feature];
    return finding->symptom.target == symptom->target &&
           (strcmp(finding->symptom.name, symptom->name) == 0 ||
            (is_of_plain_events && symptom->lacks_events));
}

const struct finding *findings_explain(const finding_array *findings, const struct symptom *symptom,
                                       const struct features *used)
{
    for (size_t i = 0; i < findings->count; i++) {
        const struct finding *finding = &findings->items[i];
        if (accounts_for(finding, symptom) &&
            features_include(used, &finding->used, first_that_counts(finding)))
            return finding;
    }
    return NULL;
}

const struct finding *findings_match(const finding_array *findings, const struct symptom *symptom,
                                     const struct features *used)
{
    for (size_t i = 0; i < findings->count; i++) {
        const struct finding *finding = &findings->items[i];
        bool has_symptom = strcmp(finding->symptom.name, symptom->name) == 0;
        bool needs_no_more = features_include(&finding->used, used, FEATURE_FIRST_CONDITION);
        bool needs_no_less = features_include(used, &finding->used, FEATURE_FIRST_CONDITION);
        bool is_variant = has_conditions(used) && needs_no_more && (has_symptom || needs_no_less);
        // A workload that fails on its own spoils whatever is built on it.
        bool builds_on_it = features_rarest(&finding->used) < FEATURE_FIRST_CONDITION &&
                            features_include(used, &finding->used, 0);
        if (finding->symptom.target == symptom->target && (is_variant || builds_on_it))
            return finding;
    }
    return findings_explain(findings, symptom, used);
}

static bool is_taken(const finding_array *findings, const char *name)
{
    for (size_t i = 0; i < findings->count; i++) {
        if (strcmp(findings->items[i].name, name) == 0)
            return true;
    }
    return false;
}

struct finding finding_make(const finding_array *findings, const struct symptom *symptom,
                            const struct features *used)
{
    struct finding finding = {.symptom = *symptom, .used = *used};
    enum feature trigger = finding_trigger(&finding);
    int length = snprintf(finding.name, sizeof finding.name, "%s%s%s", symptom->name,
                          trigger < FEATURE_COUNT ? "-with-" : "",
                          trigger < FEATURE_COUNT ? feature_examples[trigger].name : "");
    for (char *dot; (dot = strchr(finding.name, '.'));)
        *dot = '-';
    for (unsigned number = 2; is_taken(findings, finding.name); number++)
        snprintf(finding.name + length, sizeof finding.name - (size_t)length, "-%u", number);
    return finding;
}
