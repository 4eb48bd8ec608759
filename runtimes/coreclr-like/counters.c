// A few of the EventCounters of System.Runtime, so that dotnet-counters has values to show.
// A session asks for them with the argument EventCounterIntervalSec, and the shortest one counts.
#include "coreclr-like/coreclr.h"
#include "host/vm/events.h"

#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    CHECK_MS = 20,
    LONGEST_INTERVAL_SECONDS = 3600,
};

#define TEXT(field_name)                                                                           \
    {                                                                                              \
        .name = (field_name), .type = EVENTPIPE_TYPE_STRING                                        \
    }
#define REAL(field_name)                                                                           \
    {                                                                                              \
        .name = (field_name), .type = EVENTPIPE_TYPE_DOUBLE                                        \
    }
#define OBJECT(field_name, list)                                                                   \
    {                                                                                              \
        .name = (field_name), .type = EVENTPIPE_TYPE_OBJECT, .fields = (list),                     \
        .field_count = COUNT_OF(list)                                                              \
    }

static const eventpipe_field statistics[] = {
    TEXT("Name"),
    TEXT("DisplayName"),
    REAL("Mean"),
    REAL("StandardDeviation"),
    {.name = "Count", .type = EVENTPIPE_TYPE_INT32},
    REAL("Min"),
    REAL("Max"),
    {.name = "IntervalSec", .type = EVENTPIPE_TYPE_FLOAT},
    TEXT("Series"),
    TEXT("CounterType"),
    TEXT("Metadata"),
    TEXT("DisplayUnits"),
};
static const eventpipe_field wrapper[] = {OBJECT("Payload", statistics)};
static const eventpipe_field fields[] = {OBJECT("", wrapper)};
static eventpipe_event counter_event = {
    .id = 1, .name = "EventCounters", .level = LEVEL_ALWAYS, .fields = fields, .field_count = 1};

static atomic_uint interval_ms; // 0 while no session asks

static void write_counter(const char *name, const char *title, const char *units, double value,
                          unsigned elapsed_ms)
{
    char series[32];
    snprintf(series, sizeof series, "Interval=%u", interval_ms);
    EVENTPIPE_PAYLOAD(payload, 512);
    eventpipe_put_string(&payload, name);
    eventpipe_put_string(&payload, title);
    eventpipe_put_double(&payload, value);
    eventpipe_put_double(&payload, 0);
    eventpipe_put_u32(&payload, 1);
    eventpipe_put_double(&payload, value);
    eventpipe_put_double(&payload, value);
    eventpipe_put_float(&payload, (float)elapsed_ms / 1000);
    eventpipe_put_string(&payload, series);
    eventpipe_put_string(&payload, "Mean");
    eventpipe_put_string(&payload, "");
    eventpipe_put_string(&payload, units);
    eventpipe_write(&counter_event, &payload);
}

static void write_counters(unsigned elapsed_ms)
{
    unsigned assemblies = (unsigned)code_count_assemblies();
    unsigned methods = 0;
    for (const managed_method *each = code_methods(); each; each = each->next)
        methods++;
    struct rusage usage = {0};
    getrusage(RUSAGE_SELF, &usage);
    write_counter("working-set", "Working Set", "MB", (double)usage.ru_maxrss / 1000, elapsed_ms);
    write_counter("assembly-count", "Number of Assemblies Loaded", "", assemblies, elapsed_ms);
    write_counter("methods-jitted-count", "Number of Methods Jitted", "", methods, elapsed_ms);
}

static void *poll_counters(void *unused)
{
    for (unsigned elapsed_ms = 0;;) {
        usleep(CHECK_MS * 1000);
        unsigned wanted_ms = interval_ms;
        elapsed_ms = wanted_ms ? elapsed_ms + CHECK_MS : 0;
        if (wanted_ms && elapsed_ms >= wanted_ms) {
            write_counters(elapsed_ms);
            elapsed_ms = 0;
        }
    }
    return unused;
}

static void follow_sessions(void *context, const eventpipe_provider_change *change)
{
    static bool is_polling;
    (void)context;
    if (!change->enabled)
        interval_ms = 0;
    for (size_t i = 0; i < change->argument_count; i++) {
        if (strcmp(change->arguments[i].key, "EventCounterIntervalSec") != 0)
            continue;
        double seconds = strtod(change->arguments[i].value, NULL);
        bool is_valid = seconds > 0 && seconds <= LONGEST_INTERVAL_SECONDS;
        if (is_valid && (!interval_ms || seconds * 1000 < interval_ms))
            interval_ms = (unsigned)(seconds * 1000);
    }
    pthread_t thread;
    if (interval_ms && !is_polling && pthread_create(&thread, NULL, poll_counters, NULL) == 0)
        is_polling = pthread_detach(thread) == 0;
}

void counters_register(void)
{
    events_register("System.Runtime", &counter_event, 1, follow_sessions, NULL);
}
