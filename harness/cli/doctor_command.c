#include "base/scratch.h"
#include "cli/outputs.h"
#include "doctor/doctor.h"
#include "platform/interrupt.h"
#include "report/describe.h"
#include "report/terminal.h"

enum {
    DEFAULT_SECONDS = 10,
    MOST_SECONDS = 3600,
};

static bool check_usage(const struct arguments *arguments, struct error *error)
{
    const char *draft = arguments_value(arguments, "draft");
    if (arguments_flag(arguments, "target") == (arguments->operands.count > 0))
        return FAIL(error, "doctor needs either --target TARGET, or a command after '--'");
    return !draft || !file_exists(draft) ||
           FAIL(error, "%s exists already, and a draft replaces nothing", draft);
}

static void print_finding(const struct doctor_finding *finding)
{
    struct text out = {0};
    terminal_paint(&out, terminal_has_colour(stdout), finding->worked ? COLOUR_GREEN : COLOUR_RED,
                   finding->worked ? "ok    " : "FAIL  ");
    text_append(&out, finding->step);
    if (finding->worked) {
        text_format_safely(&out, "%s%s\n", *finding->seen ? ": " : "", finding->seen);
    } else {
        text_append(&out, "\n\n");
        describe_lines(&out, finding->seen, 2);
        text_append(&out, *finding->last_output ? "\n  Its last output:\n" : "");
        describe_lines(&out, finding->last_output, 4);
        text_append_char(&out, '\n');
        describe_lines(&out, finding->advice, 2);
    }
    fputs(out.failed ? "out of memory\n" : text_string(&out), stdout);
    fflush(stdout);
    text_free(&out);
}

// A command declares what its draft would inherit.
static bool try_capabilities(const struct target *target, const struct definitions *definitions,
                             const struct arguments *arguments, bool *all_passed,
                             struct error *error)
{
    if (arguments_flag(arguments, "target"))
        return doctor_try_capabilities(target->name, print_finding, all_passed, error);
    struct arena arena = {0};
    struct text draft = {0};
    struct error unused;
    doctor_draft(&draft, target, &arguments->operands, definitions);
    const char *folder = scratch_make_folder(&arena, error);
    const char *path = folder ? arena_format(&arena, "%s/draft.yaml", folder) : NULL;
    bool tried = folder != NULL;
    if (tried && (!path || draft.failed))
        tried = FAIL_MEMORY(error);
    tried = tried && file_write_atomically(path, draft.bytes, draft.length, error) &&
            doctor_try_capabilities(path, print_finding, all_passed, error);
    if (folder)
        file_remove_tree(folder, &unused);
    text_free(&draft);
    arena_free(&arena);
    return tried;
}

static enum exit_status examine(struct target *target, const char *source,
                                const struct definitions *definitions,
                                const struct arguments *arguments, struct error *error)
{
    uint64_t seconds = DEFAULT_SECONDS;
    if (!arguments_number(arguments, "deadline", 1, MOST_SECONDS, &seconds, error))
        return EXIT_BAD_INPUT;
    interrupt_catch();
    bool all_passed;
    if (!doctor_examine(target, source, (double)seconds, print_finding, &all_passed, error))
        return EXIT_NO_VERDICT;
    if (all_passed && !try_capabilities(target, definitions, arguments, &all_passed, error))
        return EXIT_NO_VERDICT;
    if (all_passed)
        puts("The target is ready for 'epconform run'.");

    // A target that has said hello is worth a file, whatever it got wrong after that.
    const char *path = arguments_value(arguments, "draft");
    if (path && target->runtime) {
        struct text draft = {0};
        doctor_draft(&draft, target, &arguments->operands, definitions);
        if (!outputs_write_option(arguments, "draft", &draft, error))
            return EXIT_BAD_INPUT;
    } else if (path) {
        error_set(error, "%s was not written, since the target did not say hello", path);
    }
    return all_passed ? EXIT_AS_EXPECTED : EXIT_UNEXPECTED;
}

static enum exit_status run(const struct arguments *arguments, struct error *error)
{
    struct definitions definitions = {0};
    struct target target = {0};
    struct arena arena = {0};
    enum exit_status status = EXIT_BAD_INPUT;
    const char *name = arguments_value(arguments, "target");
    struct text source = {0};
    if (!name)
        doctor_draft_command(&source, &arguments->operands);
    if (source.failed)
        error_set(error, "out of memory");
    else if (check_usage(arguments, error) && definitions_load(&definitions, error) &&
             doctor_load(&target, &definitions, name ? name : arguments->operands.items[0],
                         text_string(&source), &arena, error))
        status = examine(&target, text_string(&source), &definitions, arguments, error);
    text_free(&source);
    target_free(&target);
    arena_free(&arena);
    definitions_free(&definitions);
    return status;
}

const struct command doctor_command = {
    .name = "doctor",
    .operands = "[-- PROGRAM [ARGUMENT]...]",
    .summary = "Find out why a target does not work, or draft its file",
    .description = "Checks in turn that the target starts, says hello, opens its diagnostics port, "
                   "answers ProcessInfo, runs a session, writes a valid trace and exits. It "
                   "explains the first step that fails. Then it runs one case for each capability "
                   "that the target declares. It exits 1 if anything failed.\n\n"
                   "A runtime that has no target file yet is given by the command that starts its "
                   "agent.",
    .options =
        {
            {"target", "TARGET", "the target to examine", false},
            {"draft", "FILE", "write a new target file for it; '-' is standard output", false},
            {"deadline", "SECONDS", "how long to wait for each step; the default is 10", false},
        },
    .examples =
        {
            {"doctor --target dotnet:artifacts/dotnet", "check a build before the first run"},
            {"doctor --draft mine.yaml -- ./corerun epconform-agent.dll",
             "examine a command, and write a target file for it"},
        },
    .run = run,
};
