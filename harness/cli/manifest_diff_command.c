#include "cli/arguments.h"
#include "manifest/changes.h"

static enum exit_status run(const struct arguments *arguments, struct error *error)
{
    struct arena arena = {0};
    struct manifest before = {0};
    struct manifest after = {0};
    struct manifest_changes changes = {0};
    enum exit_status status = EXIT_BAD_INPUT;
    if (manifest_load(&before, arguments->operands.items[0], &arena, error) &&
        manifest_load(&after, arguments->operands.items[1], &arena, error) &&
        manifest_compare(&changes, &before, &after, error) &&
        manifest_changes_print(&changes, arguments_flag(arguments, "json"),
                               arguments_flag(arguments, "all"), error))
        status = changes.counts[MANIFEST_BREAKING] > 0 ? EXIT_UNEXPECTED : EXIT_AS_EXPECTED;
    manifest_changes_free(&changes);
    manifest_free(&before);
    manifest_free(&after);
    arena_free(&arena);
    return status;
}

const struct command manifest_diff_command = {
    .name = "manifest diff",
    .operands = "OLD.man NEW.man",
    .summary = "Find the changes to an ETW manifest that would break a consumer",
    .description = "Reports fields that were removed, added, moved, renamed or retyped with no new "
                   "event version, ids that were reused or changed, changed levels, keywords and "
                   "opcodes, and any %N that points at the wrong field. The status is 1 if there "
                   "is such a change. Mistakes that the old manifest has too do not count.",
    .options =
        {
            {"all", NULL, "also list compatible changes, and mistakes that both have", false},
            {"json", NULL, "print one JSON document, with every change", false},
        },
    .examples = {{"manifest diff release/ClrEtwAll.man ClrEtwAll.man",
                  "is this change safe to ship?"}},
    .run = run,
};
