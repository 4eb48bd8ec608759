#include "drive/limits.h"

#include "platform/limit.h"

#include <inttypes.h>

#define MIB ((uint64_t)1024 * 1024)

// docs/machines.md has this table.
static const struct {
    const char *what;
    uint64_t needed, per_session;
    bool loses_events; // without a word, so that it may also be behind a wrong trace
} needs[] = {
    [LIMIT_FILES] = {"open files", 192, 3, false},
    [LIMIT_THREADS] = {"threads", 512, 2, false},
    [LIMIT_SECONDS] = {"processor time", 300, 0, false},
    [LIMIT_STACK] = {"stack", MIB, 0, false},
    [LIMIT_MEMORY] = {"memory", 1024 * MIB, 16 * MIB, true},
    [LIMIT_ADDRESSES] = {"address space", 8192 * MIB, 128 * MIB, true},
};

// False if no limit is too low.
static bool name_low_limits(struct error *error, size_t sessions, bool has_broken_down)
{
    struct limit limits[LIMIT_MOST];
    struct text names = {0};
    size_t count = limit_list(limits);
    for (const struct limit *limit = limits; limit < limits + count; limit++) {
        uint64_t needed = needs[limit->kind].needed + sessions * needs[limit->kind].per_session;
        if (limit->value < needed && (has_broken_down || needs[limit->kind].loses_events))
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

void limits_excuse(const struct recording *recording, struct result *result)
{
    bool is_error = result->outcome == OUTCOME_ERROR;
    if (is_error ? result->excuse != EXCUSE_HARNESS : result->outcome != OUTCOME_FAIL)
        return;
    bool has_broken_down = is_error;
    const char *symptom = is_error ? result->reason : result->failures.items[0].actual;
    for (size_t i = 0; i < result->failures.count; i++) {
        enum failure_kind kind = result->failures.items[i].kind;
        if (kind == FAILURE_MISSING_VERB)
            return;
        has_broken_down |= kind != FAILURE_MISMATCH || recording->trouble.kind != TROUBLE_NONE;
    }
    struct error error;
    error_set(&error, "%s", symptom);
    if (!name_low_limits(&error, recording->traces.count, has_broken_down))
        return;
    result->outcome = OUTCOME_FAIL;
    result_error(result, EXCUSE_LIMIT, error.message);
}
