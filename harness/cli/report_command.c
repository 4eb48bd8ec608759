#include "cli/outputs.h"
#include "result/document_json.h"

static enum exit_status run(const struct arguments *arguments, struct error *error)
{
    struct document document = {0};
    enum exit_status status = EXIT_BAD_INPUT;
    if (outputs_check(arguments, error) &&
        document_load(&document, arguments->operands.items[0], error))
        status = outputs_publish(&document, arguments, error);
    document_free(&document);
    return status;
}

const struct command report_command = {
    .name = "report",
    .operands = "RESULTS.json",
    .summary = "Make reports from a stored result document",
    .description = "Prints the text report of a run that was saved with 'run --json', and writes "
                   "any other report. It exits with the status that the run had.",
    .options = {OUTPUT_OPTIONS},
    .examples =
        {
            {"report results.json --html report.html", "a page to browse"},
            {"report results.json --markdown -", "a summary to paste"},
        },
    .run = run,
};
