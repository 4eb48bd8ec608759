#include "cli/baseline.h"

#include "platform/interrupt.h"
#include "result/document_json.h"

static bool has_observations(const struct document *document)
{
    bool has_run = false;
    ARRAY_FOR_EACH(const struct row, row, &document->rows) {
        if (row->observations.count > 0)
            return true;
        has_run |= case_has_run(row);
    }
    // A shard may have nothing to run.
    return !has_run && document->shard_count > 0;
}

bool baseline_load(struct baseline *baseline, const struct arguments *arguments,
                   struct run_options *options, struct error *error)
{
    static const char *const dependants[] = {"pair", "accept", "draft-accepted", "change",
                                             "schema"};
    const char *path = arguments_value(arguments, "baseline");
    options->observes = path || arguments_flag(arguments, "json");
    for (size_t i = 0; !path && i < COUNT_OF(dependants); i++) {
        if (arguments_flag(arguments, dependants[i]))
            return FAIL(error, "--%s needs --baseline", dependants[i]);
    }
    if (!path)
        return true;
    if (!comparing_read_options(arguments, &baseline->search, error) ||
        !document_load(&baseline->document, path, error) ||
        !comparison_check_usable(&baseline->document, error))
        return false;
    if (!has_observations(&baseline->document))
        return FAIL(error,
                    "%s holds no behaviour that this release can compare; store the old build's "
                    "run again, with 'run --json'",
                    path);
    return true;
}

bool baseline_compare(struct baseline *baseline, const struct arguments *arguments,
                      const struct run_options *options, struct plan *plan,
                      struct document *document, struct error *error)
{
    if (!arguments_flag(arguments, "baseline") || document->partial ||
        document_lost_target(document))
        return true;
    struct comparison comparison;
    baseline->search.plan = plan;
    baseline->search.options = options;
    bool is_compared = comparison_make_with_baseline(&comparison, &baseline->document, document,
                                                     arguments_values(arguments, "pair"), error) &&
                       comparison_find_changes(&comparison, &baseline->search, error);
    document->partial = interrupt_happened();
    // A CI run that compared nothing must not pass.
    if (is_compared && comparison.omissions[OMISSION_NONE] == 0 && document->shard_count == 0)
        is_compared = FAIL(error,
                           "no case could be compared with %s; store the old build's run "
                           "again, with the same scenarios",
                           baseline->document.path);
    if (is_compared) {
        document->changes = json_incref(comparison.changes_json);
        is_compared = comparing_write_draft(&comparison, arguments, error);
    }
    comparison_free(&comparison);
    return is_compared;
}

void baseline_free(struct baseline *baseline)
{
    document_free(&baseline->document);
    accepted_free(&baseline->search.accepted);
}
