// The step `tool`: runs another program beside the target, as a user would run a diagnostics tool.
#include "drive/case_run.h"

#include "platform/clock.h"
#include "target/environment.h"

#include <errno.h>
#include <string.h>

enum {
    MOST_OUTPUT = 1024 * 1024,
    BUSY_CHECK_MS = 200,
    LONGEST_MS = 300000,
};

// A tool's output goes into reports, so it gets only the variables that it needs to find a runtime.
// It finds the target's socket in their common TMPDIR.
static bool start_tool(struct case_run *case_run, const struct step *step, struct process *tool,
                       struct error *error)
{
    struct record variables = {0};
    case_run_start_environment(case_run, &variables);
    case_run_inherit("DOTNET_ROOT", &variables);
    case_run_inherit("DOTNET_ROLL_FORWARD", &variables);
    struct process_start_info start = {step->words.items,
                                       environment_list(&variables, case_run->arena),
                                       case_run->folder, PROCESS_PIPED};
    record_free(&variables);
    if (!start.environment)
        return FAIL_MEMORY(error);
    return process_start(tool, &start) ||
           NODE_FAIL(step->command, error, "cannot start %s: %s%s", step->words.items[0],
                     strerror(errno), errno == ENOENT ? "; install it, and put it on PATH" : "");
}

// Returns whether there was anything to read.
static bool read_output(struct channel *channel, struct text *output)
{
    char chunk[16 * 1024];
    ssize_t got = channel_read(channel, chunk, sizeof chunk);
    if (got > 0)
        text_append_bytes(output, chunk, (size_t)got);
    return got > 0;
}

// A tool that works, or waits for a core, is not waiting for the target. So the target's deadline
// starts again each time that the tool is seen busy.
static bool await_tool(struct case_run *case_run, const struct step *step,
                       const struct process *tool, double began_ms, double *checked_ms,
                       struct error *error)
{
    double now_ms = clock_now_ms();
    if (now_ms - began_ms > LONGEST_MS * case_run->target->deadline_factor)
        return HARNESS_ERROR(case_run, NODE_FAIL(step->command, error,
                                                 "the tool is still running after %.0f s",
                                                 (now_ms - began_ms) / 1000));
    if (now_ms - *checked_ms > BUSY_CHECK_MS) {
        *checked_ms = now_ms;
        if (process_is_busy(tool))
            case_run_begin(case_run, step->place, 0, "performing the step '%s'", step_name(step));
    }
    return child_pause(&case_run->child, error);
}

bool case_run_run_tool(struct case_run *case_run, const struct step *step, struct record *reply,
                       struct error *error)
{
    struct process tool = {0};
    if (!start_tool(case_run, step, &tool, error))
        return HARNESS_ERROR(case_run, false);
    channel_close(&tool.input);
    struct process_exit exit_info = {0};
    struct text output = {0};
    double began_ms = clock_now_ms();
    double checked_ms = began_ms;
    bool ended = false;
    bool waited = true;
    while (waited && !ended) {
        ended = process_has_ended(&tool, &exit_info);
        while (output.length <= MOST_OUTPUT &&
               (read_output(tool.output, &output) || read_output(tool.errors, &output)))
            continue;
        if (output.length > MOST_OUTPUT)
            waited =
                HARNESS_ERROR(case_run, NODE_FAIL(step->command, error, "it printed over 1 MiB"));
        else
            waited = ended || await_tool(case_run, step, &tool, began_ms, &checked_ms, error);
    }
    bool has_succeeded = ended && exit_info.status == 0;
    record_set(reply, "status", has_succeeded ? "OK" : exit_info.name);
    if (!has_succeeded)
        record_set(reply, "message", text_string(&output));
    record_set(reply, "output", text_string(&output));
    reply->failed |= output.failed;
    text_free(&output);
    process_close(&tool);
    return waited;
}
