// The least that a runtime needs in order to be a target: the reference EventPipe, its three
// hooks, and an agent with two verbs. It has no managed code, so no stacks, samples or rundown.
#include <eventpipe.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

size_t eventpipe_host_walk_stack(uintptr_t *frames, size_t capacity)
{
    (void)frames;
    (void)capacity;
    return 0;
}

void eventpipe_host_sample_threads(void)
{
}

void eventpipe_host_rundown(eventpipe_rundown *rundown, uint64_t keywords)
{
    (void)rundown;
    (void)keywords;
}

static const eventpipe_field name_field = {.name = "name", .type = EVENTPIPE_TYPE_STRING};
static const eventpipe_field index_field = {.name = "index", .type = EVENTPIPE_TYPE_INT32};
static eventpipe_event mark = {.id = 1, .name = "Mark", .fields = &name_field, .field_count = 1};
static eventpipe_event tick = {
    .id = 1, .name = "Tick", .level = 4, .fields = &index_field, .field_count = 1};

// The library reads no variable itself, because each runtime spells its knobs in its own way.
static bool start_eventpipe(void)
{
    const char *enable = getenv("DOTNET_EnableEventPipe");
    eventpipe_file_session startup = {.path = getenv("DOTNET_EventPipeOutputPath"),
                                      .providers = getenv("DOTNET_EventPipeConfig"),
                                      .buffer_mb = 64,
                                      .streaming = true};
    eventpipe_options options = {
        .entry_assembly = "tiny-host",
        .product_version = "1.0.0",
        .startup_session = enable && strcmp(enable, "1") == 0 ? &startup : NULL,
        .ports = getenv("DOTNET_DiagnosticPorts"),
    };
    if (eventpipe_initialize(&options) != 0 ||
        !eventpipe_provider_register("EpConform-Marker", &mark, 1, NULL, NULL) ||
        !eventpipe_provider_register("EpConform-Agent", &tick, 1, NULL, NULL))
        return false;
    eventpipe_wait_for_resume();
    eventpipe_runtime_started();
    return true;
}

static void write_mark(const char *name)
{
    EVENTPIPE_PAYLOAD(payload, 1024);
    eventpipe_put_string(&payload, name);
    eventpipe_write(&mark, &payload);
    printf("ok written=%s\n", eventpipe_enabled(&mark) ? "true" : "false");
}

static void write_ticks(const char *count_text)
{
    char *end = NULL;
    unsigned long count = strtoul(count_text, &end, 10);
    if (*end != '\0' || count > INT32_MAX) {
        puts("error message=\"emit takes only a count here\"");
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        EVENTPIPE_PAYLOAD(payload, 4);
        eventpipe_put_u32(&payload, i);
        eventpipe_write(&tick, &payload);
    }
    puts("ok");
}

// What follows the prefix, or NULL if the line does not start with it.
static const char *after(const char *line, const char *prefix)
{
    return strncmp(line, prefix, strlen(prefix)) == 0 ? line + strlen(prefix) : NULL;
}

int main(void)
{
    if (!start_eventpipe())
        return 1;
    setvbuf(stdout, NULL, _IOLBF, 0);
    printf("hello protocol=1 runtime=tiny version=1.0.0 pid=%ld thread=%" PRIu64 "\n",
           (long)getpid(), eventpipe_thread_id());
    for (char line[512]; fgets(line, sizeof line, stdin);) {
        line[strcspn(line, "\n")] = '\0';
        const char *name = after(line, "mark name=");
        const char *count = after(line, "emit count=");
        if (name)
            write_mark(name);
        else if (count)
            write_ticks(count);
        else if (*line)
            puts("unsupported");
    }
    eventpipe_shutdown(EVENTPIPE_EXIT_NORMAL);
    return 0;
}
