#include "process.h"

#include "system.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>

// The architecture names that .NET reports.
#if defined(__x86_64__)
#define ARCHITECTURE "x64"
#elif defined(__i386__)
#define ARCHITECTURE "x86"
#elif defined(__aarch64__)
#define ARCHITECTURE "arm64"
#elif defined(__arm__)
#define ARCHITECTURE "arm32"
#elif defined(__s390x__)
#define ARCHITECTURE "s390x"
#elif defined(__powerpc64__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
#define ARCHITECTURE "ppc64le"
#elif defined(__riscv) && __riscv_xlen == 64
#define ARCHITECTURE "riscv64"
#elif defined(__loongarch64)
#define ARCHITECTURE "loongarch64"
#else
#define ARCHITECTURE "Unknown"
#endif

enum {
    MAX_COMMAND_LINE = 16 * 1024, // so that a reply, in UTF-16, stays within its 64 KB
    STAT_NAME_FIELD = 2,
    STAT_START_TIME_FIELD = 22,
};

static const eventpipe_field info_fields[] = {
    {.name = "CommandLine", .type = EVENTPIPE_TYPE_STRING},
    {.name = "OSInformation", .type = EVENTPIPE_TYPE_STRING},
    {.name = "ArchInformation", .type = EVENTPIPE_TYPE_STRING},
};

ep_process_description ep_process = {
    .info_event = {.id = 1,
                   .version = 1,
                   .name = "ProcessInfo",
                   .fields = info_fields,
                   .field_count = sizeof info_fields / sizeof *info_fields},
};

// Returns the length, which is 0 if the file cannot be read. Always terminates the text.
static size_t read_small_file(const char *path, char *text, size_t capacity)
{
    size_t length = 0;
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0) {
        for (ssize_t count; (count = read(descriptor, text + length, capacity - 1 - length)) > 0;)
            length += (size_t)count;
        close(descriptor);
    }
    text[length] = '\0';
    return length;
}

static void read_command_line(char *line, size_t capacity)
{
    size_t length = read_small_file("/proc/self/cmdline", line, capacity);
    for (size_t i = 0; i + 1 < length; i++) {
        if (!line[i])
            line[i] = ' ';
    }
}

uint64_t ep_process_start_time(void)
{
    char stat[1024];
    read_small_file("/proc/self/stat", stat, sizeof stat);
    // The name, in parentheses, may hold blanks and parentheses itself.
    const char *at = strrchr(stat, ')');
    for (int field = STAT_NAME_FIELD; at && field < STAT_START_TIME_FIELD; field++)
        at = strchr(at + 1, ' ');
    return at ? strtoull(at, NULL, 10) : 0;
}

static void make_cookie(eventpipe_guid *cookie)
{
    if (getrandom(cookie, sizeof *cookie, GRND_NONBLOCK) != sizeof *cookie) {
        eventpipe_payload out = {cookie->bytes, sizeof cookie->bytes, 0};
        eventpipe_put_u64(&out, ep_read_clock(CLOCK_REALTIME));
        eventpipe_put_u64(&out, ep_read_clock(CLOCK_MONOTONIC) << 24 ^ (uint64_t)getpid());
    }
    // The version and variant bits of a random GUID.
    cookie->bytes[7] = (cookie->bytes[7] & 0x0F) | 0x40;
    cookie->bytes[8] = (cookie->bytes[8] & 0x3F) | 0x80;
}

static void put_info_payload(eventpipe_payload *out, const void *unused)
{
    (void)unused;
    for (int i = EP_COMMAND_LINE; i <= EP_ARCHITECTURE; i++)
        eventpipe_put_string(out, ep_process.texts[i]);
}

int ep_process_initialize(const eventpipe_options *options)
{
    char command_line[MAX_COMMAND_LINE];
    read_command_line(command_line, sizeof command_line);
    const char *const choices[EP_PROCESS_TEXT_COUNT][2] = {
        [EP_COMMAND_LINE] = {options->command_line, command_line},
        [EP_OPERATING_SYSTEM] = {options->operating_system, "Linux"},
        [EP_ARCHITECTURE] = {options->architecture, ARCHITECTURE},
        [EP_ENTRY_ASSEMBLY] = {options->entry_assembly, ""},
        [EP_PRODUCT_VERSION] = {options->product_version, ""},
        [EP_RUNTIME_IDENTIFIER] = {options->runtime_identifier, ""},
    };
    for (int i = 0; i < EP_PROCESS_TEXT_COUNT; i++) {
        const char *text = choices[i][0] ? choices[i][0] : choices[i][1];
        ep_process.texts[i] = ep_copy_text(text, strnlen(text, MAX_COMMAND_LINE));
        if (!ep_process.texts[i])
            return ENOMEM;
    }
    make_cookie(&ep_process.cookie);
    int error = ep_build(&ep_process.info_payload, put_info_payload, NULL);
    if (!error && !eventpipe_provider_register("Microsoft-DotNETCore-EventPipe",
                                               &ep_process.info_event, 1, NULL, NULL))
        error = errno;
    return error;
}
