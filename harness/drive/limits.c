#include "drive/limits.h"

#include "base/file.h"
#include "drive/case_run.h"
#include "platform/limit.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#define MIB ((uint64_t)1024 * 1024)

enum {
    DISK_BLOCK = 4096
};

// docs/timing.md has this table.
static const struct {
    const char *what;
    uint64_t needed, per_session;
    bool loses_events; // silently, so that it may also be behind a wrong trace
} needs[] = {
    [LIMIT_FILES] = {"open files", 192, 3, false},
    [LIMIT_THREADS] = {"threads", 512, 2, false},
    [LIMIT_SECONDS] = {"processor time", 300, 0, false},
    [LIMIT_STACK] = {"stack", MIB, 0, false},
    [LIMIT_MEMORY] = {"memory", 1024 * MIB, 16 * MIB, true},
    [LIMIT_ADDRESSES] = {"address space", 8192 * MIB, 128 * MIB, true},
};

// False if no limit is too low.
static bool name_low_limits(struct error *error, size_t sessions, bool has_aborted)
{
    struct limit limits[LIMIT_MOST];
    struct text names = {0};
    size_t count = limit_list(limits);
    for (const struct limit *limit = limits; limit < limits + count; limit++) {
        uint64_t needed = needs[limit->kind].needed + sessions * needs[limit->kind].per_session;
        if (limit->value < needed && (has_aborted || needs[limit->kind].loses_events))
            text_format(&names, "%s%s (%s is %" PRIu64 ", and %" PRIu64 " is enough)",
                        names.length > 0 ? " and on " : "", needs[limit->kind].what, limit->name,
                        limit->value / limit->unit, needed / limit->unit);
    }
    bool has_any = names.length > 0;
    if (has_any)
        error_wrap(error, "the machine's limit on %s may be the cause", text_string(&names));
    text_free(&names);
    return has_any;
}

void limits_explain(struct error *error)
{
    name_low_limits(error, 0, true);
}

// The error that cut this file short, or 0. Another case may have freed its room since, but a file
// that met a full disk ends with a whole block, on a disk that is still nearly full.
static int why_cut_short(const char *path)
{
    struct fs_status status = fs_status(path);
    if (status.kind != FS_FILE)
        return 0;
    if (status.size >= fs_largest_file())
        return EFBIG;
    return fs_free_bytes(path) < CHILD_TRACE_LIMIT && status.size % DISK_BLOCK == 0 ? ENOSPC : 0;
}

// False if a full disk or a limit on file sizes may have damaged what the target wrote.
static bool check_disk_space(struct recording *recording, struct error *error)
{
    for (size_t i = 0; i < recording->traces.count; i++) {
        // The harness sees its own writes fail.
        const struct recorded_trace *trace = &recording->traces.items[i];
        int cause = session_writes_file(&recording->test_case->sessions[trace->session])
                        ? why_cut_short(trace->path)
                        : 0;
        if (cause != 0)
            return FAIL(error, "cannot store the trace: %s", strerror(cause));
    }
    // Only a write finds quotas and reserved blocks.
    static const char block[DISK_BLOCK];
    const char *probe = arena_format(&recording->arena, "%s/probe", recording->folder);
    return !probe || file_write_atomically(probe, block, sizeof block, error) ||
           FAIL_WRAP(error, "the temporary folder has no room");
}

static void report_low_limits(const struct recording *recording, struct result *result)
{
    bool is_error = result->outcome == OUTCOME_ERROR;
    if (is_error ? result->error_cause != ERROR_CAUSE_HARNESS : result->outcome != OUTCOME_FAIL)
        return;
    bool has_aborted = is_error;
    const char *symptom = is_error ? result->reason : result->failures.items[0].actual;
    for (size_t i = 0; i < result->failures.count; i++) {
        enum failure_kind kind = result->failures.items[i].kind;
        if (kind == FAILURE_MISSING_VERB)
            return;
        has_aborted |= kind != FAILURE_MISMATCH || recording->early_end.kind != EARLY_END_NONE;
    }
    struct error error;
    error_set(&error, "%s", symptom);
    if (!name_low_limits(&error, recording->traces.count, has_aborted))
        return;
    result->outcome = OUTCOME_FAIL;
    result_error(result, ERROR_CAUSE_LIMIT, error.message);
}

void limits_reclassify_result(struct recording *recording, struct result *result)
{
    struct error error;
    if (recording->was_launched && result->outcome != OUTCOME_PASS &&
        !check_disk_space(recording, &error))
        result_error(result, ERROR_CAUSE_NO_ROOM, error.message);
    report_low_limits(recording, result);
}
