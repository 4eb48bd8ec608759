#include "target/tool.h"

#include "base/file.h"
#include "platform/clock.h"
#include "platform/interrupt.h"
#include "platform/process.h"
#include "target/environment.h"

#include <errno.h>
#include <stdarg.h>
#include <string.h>

enum {
    POLL_MS = 100,
    QUIET_MS = 15000,
    LONGEST_LINE = 4096,
    LEAST_FREE_BYTES = 256 * 1024,
};

static bool start(struct process *process, const struct names *command, const char *folder,
                  const struct record *variables, struct error *error)
{
    struct arena arena = {0};
    const char **words = arena_allocate(&arena, command->count + 1, sizeof *words);
    for (size_t i = 0; words && i < command->count; i++)
        words[i] = command->items[i];
    struct process_start_info info = {
        .arguments = words, .environment = environment_list(variables, &arena), .folder = folder};
    bool started = (words && info.environment) || FAIL_MEMORY(error);
    if (started && !process_start(process, &info))
        started = FAIL_ERRNO(error, "cannot start %s", words[0]);
    arena_free(&arena);
    return started;
}

void print_line(FILE *stream, const char *format, ...)
{
    char line[2 * LONGEST_LINE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    text_print_safely(stream, line);
    fputc('\n', stream);
}

static void show_line(struct text *line)
{
    if (line->length > 0)
        print_line(stderr, "  %s", text_string(line));
    text_truncate(line, 0);
}

// Shows the whole lines that have come, and says whether anything had.
static bool forward_output(struct channel **channel, struct text *line)
{
    char block[4096];
    ssize_t size = *channel ? channel_read(*channel, block, sizeof block) : 0;
    for (ssize_t i = 0; i < size; i++) {
        if (block[i] != '\n' && block[i] != '\r')
            text_append_char(line, block[i]);
        if (block[i] == '\n' || block[i] == '\r' || line->length >= LONGEST_LINE)
            show_line(line);
    }
    if (size == 0 || (size < 0 && errno != EAGAIN))
        channel_close(channel);
    return size > 0;
}

// False if it was interrupted, or the disk is full. Many tools would keep retrying on a full disk,
// and some leave short files and report success.
static bool watch(struct process *process, const char *folder, struct process_exit *exit_info)
{
    struct text output = {0}, errors = {0};
    double began = clock_now_ms(), last_shown = began;
    bool has_ended = false, has_room = true;
    for (bool has_output = true; (!has_ended || has_output) && has_room && !interrupt_happened();) {
        struct channel_interest interests[] = {{.channel = process->output},
                                               {.channel = process->errors}};
        has_ended = has_ended || process_has_ended(process, exit_info);
        channel_wait(interests, COUNT_OF(interests), has_ended ? 0 : POLL_MS);
        has_output = forward_output(&process->output, &output);
        has_output |= forward_output(&process->errors, &errors);
        has_room = fs_free_bytes(folder) >= LEAST_FREE_BYTES;
        bool is_quiet = !has_output && clock_now_ms() - last_shown > QUIET_MS;
        if (is_quiet)
            fprintf(stderr, "  still running after %.0f s\n", (clock_now_ms() - began) / 1000);
        if (is_quiet || has_output)
            last_shown = clock_now_ms();
    }
    show_line(&output);
    show_line(&errors);
    text_free(&output);
    text_free(&errors);
    return has_ended && has_room;
}

enum tool_result tool_run(const struct names *command, const char *folder,
                          const struct record *variables, struct error *error)
{
    struct process process = {0};
    struct process_exit exit_info = {0};
    if (!start(&process, command, folder, variables, error))
        return TOOL_FAILED;
    channel_close(&process.input);
    bool has_ended = watch(&process, folder, &exit_info);
    process_close(&process);
    if (!has_ended) {
        error_set(error, "%s",
                  interrupt_happened() ? "interrupted"
                                       : "the disk of the cache is full. Free some space, or set "
                                         "XDG_CACHE_HOME to a folder on another disk");
        return TOOL_STOPPED;
    }
    if (exit_info.status == 0)
        return TOOL_SUCCEEDED;
    error_set(error, "%s ended with %s%s", command->items[0], exit_info.crashed ? "" : "status ",
              exit_info.name);
    return TOOL_FAILED;
}
