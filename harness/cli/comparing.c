#include "cli/comparing.h"

#include "cli/outputs.h"
#include "report/terminal.h"
#include "result/document_json.h"

#include <stdlib.h>

bool comparing_read_options(const struct arguments *arguments, struct change_search *search,
                            struct error *error)
{
    const string_array *focus = arguments_values(arguments, "change");
    const string_array *paths = arguments_values(arguments, "accept");
    search->is_schema_only = arguments_flag(arguments, "schema");
    search->focus = (struct names){focus->items, focus->count};
    for (size_t i = 0; i < paths->count; i++) {
        if (!accepted_load(&search->accepted, paths->items[i], error))
            return false;
    }
    return true;
}

bool comparing_load_reused(struct compared_run *run, const struct arguments *arguments,
                           struct error *error)
{
    const string_array *paths = arguments_values(arguments, "reuse");
    // The array is filled first, since a document must not move once it is loaded.
    while (run->reused.count < paths->count) {
        if (!ARRAY_PUSH(&run->reused, (struct document){0}))
            return FAIL_MEMORY(error);
    }
    for (size_t i = 0; i < paths->count; i++) {
        if (!document_load(&run->reused.items[i], paths->items[i], error))
            return false;
    }
    return true;
}

bool comparing_run_builds(struct compared_run *run, const struct arguments *arguments,
                          struct run_options options, const struct names *focus,
                          struct error *error)
{
    options.is_backport = options.observes = true;
    options.reused = run->reused.items;
    options.reused_count = run->reused.count;
    if (!comparing_read_options(arguments, &run->search, error) ||
        !run_and_keep_plan(&options, &run->plan, &run->document, error))
        return false;
    if (run->document.partial)
        return FAIL(error, "the run was interrupted, so nothing was compared");
    struct change_search search = run->search;
    search.plan = &run->plan;
    search.options = &options;
    search.focus = focus ? *focus : search.focus;
    search.may_lack_focus = focus != NULL;
    return comparison_make_within(&run->comparison, &run->document, error) &&
           comparison_find_changes(&run->comparison, &search, error);
}

void comparing_free_run(struct compared_run *run)
{
    comparison_free(&run->comparison);
    document_free(&run->document);
    plan_free(&run->plan);
    accepted_free(&run->search.accepted);
    ARRAY_FOR_EACH(struct document, reused, &run->reused)
        document_free(reused);
    free(run->reused.items);
}

bool comparing_write_draft(const struct comparison *comparison, const struct arguments *arguments,
                           struct error *error)
{
    struct text content = {0};
    accepted_append_draft(&content, &comparison->changes);
    return outputs_write_option(arguments, "draft-accepted", &content, error);
}

static bool write_comparison(const struct comparison *comparison, const struct arguments *arguments,
                             struct error *error)
{
    struct text content = {0};
    comparison_render_json(&content, comparison);
    bool written = outputs_write_option(arguments, "json", &content, error);
    comparison_render_markdown(&content, comparison);
    written &= outputs_write_option(arguments, "markdown", &content, error);
    comparison_render_html(&content, comparison);
    written &= outputs_write_option(arguments, "html", &content, error);
    written &= comparing_write_draft(comparison, arguments, error);
    comparison_render_text(
        &content, comparison,
        (struct render_options){.coloured = terminal_has_colour(stdout),
                                .verbose = arguments_flag(arguments, "verbose")});
    return outputs_print(arguments, &content, error) && written;
}

enum exit_status comparing_publish(struct comparison *comparison, const struct arguments *arguments,
                                   struct error *error)
{
    const string_array *required_fixes = arguments_values(arguments, "must-fix");
    for (size_t i = 0; i < required_fixes->count; i++) {
        if (!comparison_require_fix(comparison, required_fixes->items[i], error))
            return EXIT_BAD_INPUT;
    }
    return write_comparison(comparison, arguments, error)
               ? (enum exit_status)comparison_verdict(comparison)
               : EXIT_BAD_INPUT;
}
