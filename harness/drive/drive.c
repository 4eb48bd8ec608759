#include "drive/drive.h"

#include "base/file.h"
#include "drive/limits.h"
#include "drive/stage.h"
#include "drive/watcher.h"
#include "target/agent.h"
#include "yaml/substitute.h"

#include <string.h>

enum {
    LAST_WORDS_MS = 1000
};

// The scenario's own variables name the file of a `via: env` session, and may use ${pid}.
static bool locate_trace(struct stage *stage, struct stream *stream, struct error *error)
{
    const struct session *session = &stage->variant->sessions[stream->session];
    const struct node *file = session->file;
    if (session->via != VIA_ENV)
        return true;
    if (!node_substitute(&file, stage->variables, stage->arena, error))
        return false;
    const char *name = file ? file->text : "trace.nettrace";
    stream->path =
        fs_is_absolute(name) ? name : arena_format(stage->arena, "%s/%s", stage->folder, name);
    return stream->path || FAIL_MEMORY(error);
}

static bool perform_watched(struct stage *stage, struct error *error)
{
    struct watcher watcher = {0};
    if (stage->variant->timing)
        watcher_start(&watcher);
    bool performed = stage_perform_steps(stage, error);
    struct lateness late = watcher_stop(&watcher);
    late.ms = late.count > 0 ? arena_copy_item(stage->arena, late.ms, late.count * sizeof *late.ms)
                             : NULL;
    if (late.ms)
        stage->recording->lateness = late;
    watcher_free(&watcher);
    return performed;
}

static bool play(struct stage *stage, struct error *error)
{
    if (!stage_start_up(stage, error))
        return false;
    for (size_t i = 0; i < stage->streams.count; i++) {
        struct stream *stream = &stage->streams.items[i];
        if (!locate_trace(stage, stream, error) ||
            !child_limit_file(&stage->child, stream->path, error))
            return STAGE_FAULT(stage, false);
    }
    return perform_watched(stage, error) && stage_wind_down(stage, error);
}

// Rubbish is often the first line of a crash report, so the target may finish it and exit.
static void hear_out(struct stage *stage, struct error *error)
{
    struct error unused;
    child_end_input(&stage->child);
    child_set_timer(&stage->child, LAST_WORDS_MS * stage->target->deadline_factor);
    if (!child_wait_for_exit(&stage->child, &unused) || stage->child.ending.status == 0)
        return;
    struct text ending = {0};
    child_append_ending(&stage->child, &ending);
    error_set(error, "%s; then %s", error->message, text_string(&ending));
    text_free(&ending);
}

static void record_trouble(struct stage *stage)
{
    static const enum trouble_kind kinds[] = {
        [CHILD_FINE] = TROUBLE_PROTOCOL,   [CHILD_ENDED] = TROUBLE_ENDED,
        [CHILD_LATE] = TROUBLE_LATE,       [CHILD_STARVED] = TROUBLE_STARVED,
        [CHILD_FLOODS] = TROUBLE_PROTOCOL, [CHILD_HARNESS_FAULT] = TROUBLE_HARNESS};
    struct trouble *trouble = &stage->recording->trouble;
    if (trouble->kind != TROUBLE_NONE)
        return;
    trouble->kind = kinds[stage->child.trouble];
    if (stage->child.trouble == CHILD_FINE)
        hear_out(stage, &trouble->cause);
}

static bool has_printed_more(const struct text *unread)
{
    for (const char *line = text_string(unread); *line; line = strchrnul(line, '\n')) {
        line += strspn(line, " \r\n");
        if (*line && !agent_is_log_line(line))
            return true;
    }
    return strlen(text_string(unread)) < unread->length;
}

// Completes the recording, and closes the stage.
static void wrap_up(struct stage *stage, bool has_played)
{
    struct recording *recording = stage->recording;
    const struct child *child = &stage->child;
    if (!has_played)
        record_trouble(stage);
    if (child->has_ended)
        text_append(&recording->ending.status, child->ending.name);
    recording->ending.is_crash = child->ending.crashed;
    recording->ending.printed_more = has_printed_more(&child->unread);
    recording->ending.manner = child->ending.manner;
    text_append_bytes(&recording->last_output, text_string(&child->last_output),
                      child->last_output.length);
    bool is_whole = !recording->ending.status.failed;
    for (size_t i = 0; is_whole && i < stage->streams.count; i++) {
        const struct stream *stream = &stage->streams.items[i];
        is_whole =
            stage_record_trace(stage, stream, i > 0 && stream[-1].session == stream->session);
    }
    if (!is_whole)
        (void)STAGE_FAULT(stage, FAIL_MEMORY(&recording->trouble.cause));
    stage_close(stage);
}

void drive_case(const struct glossary *glossary, const struct target *target,
                const struct scenario_case *variant, struct recording *recording)
{
    struct stage stage;
    struct error *error = &recording->trouble.cause;
    *recording = (struct recording){.variant = variant};
    wrap_up(&stage, stage_open(&stage, glossary, target, recording, error) && play(&stage, error));
}

bool drive_hello(const struct glossary *glossary, const struct target *target, struct record *hello,
                 struct error *error)
{
    static const struct scenario_case nothing = {.name = "hello", .is_greeting = true};
    struct recording recording = {.variant = &nothing};
    struct stage stage;
    struct error *cause = &recording.trouble.cause;
    bool heard =
        stage_open(&stage, glossary, target, &recording, cause) && stage_start_up(&stage, cause);
    enum child_trouble trouble = stage.child.trouble;
    record_merge(hello, "", &stage.hello);
    if (heard)
        stage_identify(&stage, hello);
    wrap_up(&stage, heard);
    if (!heard) {
        struct text reason = {0};
        text_format(&reason, "%s%s",
                    trouble == CHILD_ENDED || trouble == CHILD_LATE ? "no hello line: " : "",
                    cause->message);
        if (target->hint && trouble != CHILD_FINE)
            text_format(&reason, ". %s", target->hint);
        if (recording.last_output.length > 0) {
            text_append_char(&reason, '\n');
            recording_append_output(&recording, &reason);
        }
        error_set(error, "%s", text_string(&reason));
        limits_explain(error);
        text_free(&reason);
    }
    recording_free(&recording);
    return heard;
}
