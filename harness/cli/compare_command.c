#include "cli/comparing.h"
#include "cli/outputs.h"
#include "result/document_json.h"

static enum exit_status run(const struct arguments *arguments, struct error *error)
{
    struct document old = {0};
    struct document new = {0};
    struct comparison comparison = {0};
    struct change_search search = {0};
    enum exit_status status = EXIT_BAD_INPUT;
    if (outputs_check(arguments, error) && comparing_read_options(arguments, &search, error) &&
        document_load(&old, arguments->operands.items[0], error) &&
        document_load(&new, arguments->operands.items[1], error) &&
        comparison_make(&comparison, &old, &new, arguments_values(arguments, "pair"), error) &&
        comparison_find_changes(&comparison, &search, error))
        status = comparing_publish(&comparison, arguments, error);
    comparison_free(&comparison);
    document_free(&old);
    document_free(&new);
    accepted_free(&search.accepted);
    return status;
}

const struct command compare_command = {
    .name = "compare",
    .operands = "OLD.json NEW.json",
    .summary = "Show what was fixed, regressed or changed between two runs",
    .description =
        "Sorts the cases of two result documents into fixed, regressed, still failing, undecided, "
        "added and removed, with the measured values side by side. It goes by what happened, "
        "whatever the "
        "known failures say. Targets pair by name, then by runtime, and then if one is left on "
        "each side. If some are still left on both, say how they pair with --pair.\n\n"
        "It also lists the changes in behaviour that the stored runs confirm, whether or not a "
        "check reads them, and the differences that they cannot.\n\n"
        "Exits 1 if a case regressed, a --must-fix scenario is not fixed, or a change is neither "
        "part of a fix nor accepted; and 3 if an "
        "inconclusive case could hide one of those. An interrupted run is refused.",
    .options = {COMPARING_OPTIONS, {"pair", "OLD=NEW", "compare the targets of these names", true}},
    .examples =
        {
            {"compare old.json new.json --must-fix sampler/rate-knob", "prove a backport"},
            {"compare old.json new.json --markdown -", "a table for the pull request"},
        },
    .run = run,
};
