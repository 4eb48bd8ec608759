#include "cli/comparing.h"

#include "cli/outputs.h"
#include "report/terminal.h"

static bool write_comparison(const struct comparison *comparison, const struct arguments *arguments,
                             struct error *error)
{
    struct text content = {0};
    comparison_render_json(&content, comparison);
    bool written = outputs_write_option(arguments, "json", &content, error);
    comparison_render_markdown(&content, comparison);
    written &= outputs_write_option(arguments, "markdown", &content, error);
    comparison_render_text(&content, comparison, terminal_has_colour(stdout));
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
