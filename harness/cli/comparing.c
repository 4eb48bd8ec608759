#include "cli/comparing.h"

#include "cli/outputs.h"
#include "compare/compare.h"
#include "report/terminal.h"

static bool write_comparison(const struct comparison *comparison, const struct arguments *arguments,
                             struct error *error)
{
    struct text content = {0};
    bool written = true;
    const char *json = arguments_value(arguments, "json");
    if (json) {
        comparison_render_json(&content, comparison);
        written &= outputs_write(json, &content, error);
    }
    const char *markdown = arguments_value(arguments, "markdown");
    if (markdown) {
        comparison_render_markdown(&content, comparison);
        written &= outputs_write(markdown, &content, error);
    }
    if (outputs_take_stdout(arguments))
        return written;
    comparison_render_text(&content, comparison, terminal_has_colour(stdout));
    return outputs_write("-", &content, error) && written;
}

enum exit_status comparing_publish(const struct report *old, const struct report *new,
                                   const struct arguments *arguments, struct error *error)
{
    struct comparison comparison = {0};
    const string_array *demands = arguments_values(arguments, "must-fix");
    bool compared = comparison_make(&comparison, old, new, error);
    for (size_t i = 0; compared && i < demands->count; i++)
        compared = comparison_demand_fix(&comparison, demands->items[i], error);
    enum exit_status status = EXIT_BAD_INPUT;
    if (compared && write_comparison(&comparison, arguments, error))
        status = (enum exit_status)comparison_verdict(&comparison);
    comparison_free(&comparison);
    return status;
}
