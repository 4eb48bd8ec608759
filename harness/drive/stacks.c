// Where the threads of a target that hangs are. The runtime's own createdump knows managed frames,
// and gdb native ones. Without either, the system may still say what each thread waits for.
#include "base/file.h"
#include "drive/case_run.h"
#include "platform/clock.h"
#include "platform/inspect.h"
#include "platform/interrupt.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_THREADS = 40,
    MOST_FRAMES = 16,
    MOST_OUTPUT = 256 * 1024,
    TOOL_MS = 20000,
};

struct stacks {
    struct case_run *case_run;
    const char *pid;
    struct process_thread threads[MOST_THREADS];
    size_t thread_count;
    struct text *text;
};

// With an empty environment, so that a debugger asks no server for symbols.
static void run_tool(const char *const *words, struct text *output)
{
    struct process tool;
    struct process_exit exit_info;
    if (!process_start(&tool, &(struct process_start_info){words, (const char *[]){NULL}, NULL,
                                                           PROCESS_PIPED}))
        return;
    double timeout_at = clock_now_ms() + TOOL_MS;
    for (bool has_ended = false;
         !has_ended && clock_now_ms() < timeout_at && !interrupt_happened();) {
        char chunk[4096];
        clock_sleep_ms(10);
        has_ended = process_has_ended(&tool, &exit_info);
        while (channel_read(tool.errors, chunk, sizeof chunk) > 0)
            continue;
        for (ssize_t got; output->length < MOST_OUTPUT &&
                          (got = channel_read(tool.output, chunk, sizeof chunk)) > 0;)
            text_append_bytes(output, chunk, (size_t)got);
    }
    process_close(&tool);
}

static void append_heading(const struct stacks *stacks, long id)
{
    text_format(stacks->text, "thread %ld", id);
    for (size_t i = 0; i < stacks->thread_count; i++) {
        const struct process_thread *thread = &stacks->threads[i];
        if (thread->id == id)
            text_format(stacks->text, " (%s)%s%s", thread->name,
                        *thread->waits_in ? ", waiting in " : "", thread->waits_in);
    }
    text_append_char(stacks->text, '\n');
}

// The runtime ships without symbols, so its own frames have no names, and are left out.
static void append_reported_thread(const struct stacks *stacks, const struct node *thread)
{
    const struct node *id = node_get(thread, "native_thread_id");
    const struct node *frames = node_get(thread, "stack_frames");
    append_heading(stacks, id ? strtol(id->text, NULL, 16) : 0);
    for (size_t i = 0, shown = 0; i < node_item_count(frames) && shown < MOST_FRAMES; i++) {
        const struct node *name = node_get(node_item(frames, i), "method_name");
        name = name ? name : node_get(node_item(frames, i), "unmanaged_name");
        if (name)
            text_format(stacks->text, "  at %.*s\n", (int)strcspn(name->text, "("), name->text);
        shown += name != NULL;
    }
}

static void ask_createdump(const struct stacks *stacks)
{
    struct arena *arena = stacks->case_run->arena;
    const char *corelib = record_get(&stacks->case_run->hello, "corelib");
    const char *folder = corelib && *corelib ? file_folder_of(corelib, arena) : NULL;
    const char *program = folder ? arena_format(arena, "%s/createdump", folder) : NULL;
    const char *stem = arena_format(arena, "%s/hang", stacks->case_run->recording->folder);
    const char *path = stem ? arena_format(arena, "%s.crashreport.json", stem) : NULL;
    if (!program || !path)
        return;
    struct text output = {0};
    struct error unused;
    run_tool((const char *[]){program, "--crashreportonly", "-f", stem, stacks->pid, NULL},
             &output);
    text_free(&output);
    const struct node *report = node_load(path, arena, &unused);
    const struct node *threads = node_get(node_get(report, "payload"), "threads");
    for (size_t i = 0; i < node_item_count(threads) && i < MOST_THREADS; i++)
        append_reported_thread(stacks, node_item(threads, i));
}

static void ask_gdb(const struct stacks *stacks)
{
    struct text output = {0};
    size_t threads = 0;
    run_tool((const char *[]){"gdb", "-nx", "-batch", "-iex", "set auto-load off", "-ex",
                              "set print frame-arguments none", "-ex", "set print address off",
                              "-ex", "echo \\n", "-ex", "thread apply all -ascending bt 16", "-p",
                              stacks->pid, NULL},
             &output);
    for (const char *line = text_string(&output); *line; line += strspn(line, "\n")) {
        const char *end = strchrnul(line, '\n'), *id = strstr(line, "LWP ");
        const char *name = line + strspn(line, "#0123456789 ");
        id = id && id < end ? id + strlen("LWP ") : stacks->pid;
        if (text_starts_with(line, "Thread ") && ++threads <= MOST_THREADS)
            append_heading(stacks, strtol(id, NULL, 10));
        else if (*line == '#' && *name != '?' && threads > 0 && threads <= MOST_THREADS)
            text_format(stacks->text, "  at %.*s\n", (int)strcspn(name, "(\n") - 1, name);
        line = end;
    }
    text_free(&output);
}

void case_run_record_stacks(struct case_run *case_run)
{
    struct stacks stacks = {case_run,
                            arena_format(case_run->arena, "%ld", case_run->child.process.id),
                            .text = &case_run->recording->stacks};
    // A launcher's threads are not the runtime's.
    if (!stacks.pid || case_run->child.has_ended || case_run->target->launcher.count > 0)
        return;
    stacks.thread_count = process_threads(&case_run->child.process, stacks.threads, MOST_THREADS);
    ask_createdump(&stacks);
    if (stacks.text->length == 0)
        ask_gdb(&stacks);
    bool has_frames = stacks.text->length > 0;
    for (size_t i = 0; !has_frames && i < stacks.thread_count; i++)
        append_heading(&stacks, stacks.threads[i].id);
}
