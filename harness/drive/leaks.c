// The step `leaks`: repeats earlier steps, and sees whether the target's resources stop growing.
#include "base/number.h"
#include "drive/case_run.h"
#include "drive/growth.h"
#include "platform/clock.h"
#include "platform/inspect.h"

#include <math.h>

enum {
    LONGEST_SETTLING_MS = 500,
    // A session frees memory when its streaming thread wakes, which is every 100 ms.
    LEAST_LEAK_MS = 1000,
};

enum resource {
    DESCRIPTORS,
    THREADS,
    PRIVATE_MEMORY,
    NATIVE_MEMORY,
    MANAGED_MEMORY,
    RESOURCE_COUNT
};

// Less than both of these is not growth. Private memory comes in pages, and follows the heaps of
// the GC and the JIT, so it shows only what is as large as a session's buffer.
static const struct {
    const char *name;
    double per_round, per_span;
} resources[RESOURCE_COUNT] = {
    [DESCRIPTORS] = {"descriptors", 0.5, 1},
    [THREADS] = {"threads", 0.5, 1},
    [PRIVATE_MEMORY] = {"private-memory", 32 * 1024, 256 * 1024},
    [NATIVE_MEMORY] = {"native-memory", 16, 128},
    [MANAGED_MEMORY] = {"managed-memory", 16, 128},
};

// glibc counts the blocks in each thread's cache as allocated, and they vary by more than a small
// leak grows. The cache can be turned off only as the process starts.
void case_run_prepare_for_leaks(const struct case_run *case_run, struct record *environment)
{
    for (size_t i = 0; i < case_run->test_case->step_count; i++) {
        if (case_run->test_case->steps[i].kind == STEP_LEAKS)
            record_set(environment, "GLIBC_TUNABLES", "glibc.malloc.tcache_count=0");
    }
}

// Threads that are about to end, and events that are about to be sent, are not leaks.
static bool await_idle(struct case_run *case_run, double pause_ms, struct error *error)
{
    double earliest = clock_now_ms() + pause_ms, give_up = earliest + LONGEST_SETTLING_MS;
    while (clock_now_ms() < earliest ||
           (process_is_busy(&case_run->child.process) && clock_now_ms() < give_up)) {
        if (!child_pause(&case_run->child, error))
            return false;
    }
    return true;
}

// What cannot be measured is negative. An agent need not have the verb.
static bool measure(struct case_run *case_run, const struct step *step, double pause_ms,
                    double values[RESOURCE_COUNT], struct error *error)
{
    struct record answer = {0};
    case_run_begin(case_run, step->place, 0, "performing the step '%s'", step_name(step));
    bool measured =
        await_idle(case_run, pause_ms, error) && case_run_ask(case_run, "memory", &answer, error);
    for (size_t i = NATIVE_MEMORY; i <= MANAGED_MEMORY; i++) {
        const char *bytes = record_get(&answer, resources[i].name);
        if (!bytes || !number_parse_real(bytes, &values[i]))
            values[i] = -1;
    }
    record_free(&answer);
    struct process_resources held = process_resources(&case_run->child.process);
    values[DESCRIPTORS] = held.descriptors;
    values[THREADS] = held.threads;
    values[PRIVATE_MEMORY] = held.private_bytes;
    return measured;
}

static void describe(const struct growth growths[RESOURCE_COUNT], uint64_t rounds,
                     struct record *reply)
{
    struct text leaked = {0};
    for (size_t i = 0; i < RESOURCE_COUNT; i++) {
        bool is_leak = growths[i].verdict == GROWTH_LEAKS;
        if (growths[i].count > 0)
            record_format(reply, resources[i].name, "%.0f",
                          ceil(growths[i].per_batch / (double)rounds));
        // The two heaps lie in private memory.
        if (i == PRIVATE_MEMORY)
            is_leak &= growths[NATIVE_MEMORY].verdict != GROWTH_LEAKS &&
                       growths[MANAGED_MEMORY].verdict != GROWTH_LEAKS;
        if (is_leak)
            text_format(&leaked, "%s%s", leaked.length > 0 ? ", " : "", resources[i].name);
    }
    record_set(reply, "leaked", leaked.length > 0 ? text_string(&leaked) : "none");
    reply->failed |= leaked.failed;
    text_free(&leaked);
}

static struct growth new_growth(enum resource resource, const struct step *step)
{
    return (struct growth){.least_per_batch =
                               resources[resource].per_round * (double)step->leaks.rounds,
                           .least_per_span = resources[resource].per_span};
}

// The first batch only warms up.
static bool run_batches(struct case_run *case_run, const struct step *step, double pause_ms,
                        struct growth growths[RESOURCE_COUNT], struct error *error)
{
    for (bool is_decided = false; !is_decided;) {
        double values[RESOURCE_COUNT];
        for (uint64_t round = 0; round < step->leaks.rounds; round++) {
            if (!case_run_repeat_steps(case_run, step->leaks.steps, error))
                return false;
        }
        if (!measure(case_run, step, pause_ms, values, error))
            return false;
        is_decided = true;
        for (size_t i = 0; i < RESOURCE_COUNT; i++) {
            if (values[i] < 0)
                continue;
            growth_note(&growths[i], values[i]);
            is_decided &= growths[i].verdict != GROWTH_UNDECIDED;
        }
    }
    return true;
}

bool case_run_find_leaks(struct case_run *case_run, const struct step *step, struct record *reply,
                         struct error *error)
{
    struct growth growths[RESOURCE_COUNT];
    for (enum resource i = 0; i < RESOURCE_COUNT; i++)
        growths[i] = new_growth(i, step);
    double start = clock_now_ms(), batches = 1, pause_ms = 0;
    if (!run_batches(case_run, step, 0, growths, error))
        return false;
    for (enum resource i = 0; i < RESOURCE_COUNT; i++)
        batches = fmax(batches, (double)growths[i].count);
    double batch_ms = (clock_now_ms() - start) / batches;
    // What grew so quickly that no clean-up had to happen is measured again, slowly.
    for (enum resource i = 0; i < RESOURCE_COUNT; i++) {
        double least_batch_ms = LEAST_LEAK_MS / fmax(1, (double)growths[i].count);
        if (growths[i].verdict != GROWTH_LEAKS || batch_ms >= least_batch_ms)
            continue;
        pause_ms = fmax(pause_ms, least_batch_ms - batch_ms);
        growths[i] = new_growth(i, step);
    }
    if (pause_ms > 0 && !run_batches(case_run, step, pause_ms, growths, error))
        return false;
    describe(growths, step->leaks.rounds, reply);
    return true;
}
