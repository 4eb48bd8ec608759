#include "ipc/reply.h"

#include "base/utf.h"
#include "ipc/request.h"
#include "nettrace/cursor.h"

#include <inttypes.h>
#include <string.h>

enum {
    REPLY_OK = 0xff00,
    REPLY_ERROR = 0xffff,
    ADVERTISEMENT_SIZE = 34,
    ENVIRONMENT_LIMIT = 16 * 1024 * 1024,
};

const struct ipc_name ipc_errors[] = {
    {"BAD_ENCODING", 0x80131384},
    {"UNKNOWN_COMMAND", 0x80131385},
    {"UNKNOWN_MAGIC", 0x80131386},
    {"NOTSUPPORTED", 0x80131515},
    {"FAIL", 0x80004005},
    {"NOT_YET_AVAILABLE", 0x8013135b},
    {"RUNTIME_UNINITIALIZED", 0x80131371},
    {"INVALIDARG", 0x80070057},
    {"INSUFFICIENT_BUFFER", 0x8007007a},
    {"ENVVAR_NOT_FOUND", 0x800000cb},
    {0},
};

// After a read past the end, `overrun` names its field and all later reads give zeros.
struct reader {
    struct cursor bytes;
    const char *overrun;
};

static const uint8_t *take(struct reader *reader, uint64_t size, const char *field)
{
    const uint8_t *bytes = reader->overrun ? NULL : cursor_take(&reader->bytes, size);
    if (!bytes && !reader->overrun)
        reader->overrun = field;
    return bytes;
}

static uint64_t take_number(struct reader *reader, size_t size, const char *field)
{
    const uint8_t *bytes = take(reader, size, field);
    return bytes ? little_endian(bytes, size) : 0;
}

static void take_string(struct reader *reader, const char *field, struct text *string)
{
    uint64_t count = take_number(reader, 4, field);
    const uint8_t *units = take(reader, count * 2, field);
    if (!units || count == 0)
        return;
    if (units[count * 2 - 2] != 0 || units[count * 2 - 1] != 0)
        reader->overrun = field;
    utf16_append_as_utf8(string, units, (size_t)count - 1);
}

static void read_number(struct reader *reader, size_t size, const char *key, struct record *reply)
{
    record_format(reply, key, "%" PRIu64, take_number(reader, size, key));
}

static void read_string(struct reader *reader, const char *key, struct record *reply)
{
    struct text string = {0};
    take_string(reader, key, &string);
    record_set(reply, key, text_string(&string));
    reply->failed |= string.failed;
    text_free(&string);
}

static void read_cookie(struct reader *reader, struct record *reply)
{
    uint64_t first = take_number(reader, 4, "cookie");
    uint64_t second = take_number(reader, 2, "cookie");
    uint64_t third = take_number(reader, 2, "cookie");
    uint64_t rest = __builtin_bswap64(take_number(reader, 8, "cookie"));
    record_format(reply, "cookie",
                  "%08" PRIx64 "-%04" PRIx64 "-%04" PRIx64 "-%04" PRIx64 "-%012" PRIx64, first,
                  second, third, rest >> 48, rest & UINT64_C(0xffffffffffff));
}

static void read_process_info(struct reader *reader, uint16_t command, struct record *reply)
{
    uint64_t version = command == IPC_PROCESS_INFO_3 ? take_number(reader, 4, "version") : 0;
    if (command == IPC_PROCESS_INFO_3)
        record_format(reply, "version", "%" PRIu64, version);
    read_number(reader, 8, "pid", reply);
    read_cookie(reader, reply);
    read_string(reader, "command-line", reply);
    read_string(reader, "os", reply);
    read_string(reader, "arch", reply);
    if (command == IPC_PROCESS_INFO)
        return;
    read_string(reader, "entry-assembly", reply);
    read_string(reader, "runtime-version", reply);
    if (command == IPC_PROCESS_INFO_3)
        read_string(reader, "runtime-id", reply);
    // Later versions add fields at the end, which are not left-over bytes.
    if (version > 1)
        take(reader, cursor_left(&reader->bytes), "later fields");
}

// Grows with the bytes that really arrive, whatever size was promised.
static bool read_block(const struct ipc_source *source, size_t size, const char *what,
                       struct text *block, struct error *error)
{
    while (block->length < size) {
        uint8_t chunk[4096];
        size_t wanted = size - block->length < sizeof chunk ? size - block->length : sizeof chunk;
        size_t got;
        if (!source->read(source->context, chunk, wanted, &got, error))
            return false;
        text_append_bytes(block, chunk, got);
        if (block->failed)
            return FAIL_MEMORY(error);
        if (got < wanted)
            return FAIL(error, "the %s ends after %zu of its %zu bytes", what, block->length, size);
    }
    return true;
}

static struct reader reader_over(const struct text *block)
{
    const uint8_t *bytes = (const uint8_t *)text_string(block);
    return (struct reader){{bytes, bytes + block->length, false}, NULL};
}

static bool finish_payload(const struct reader *reader, size_t more_left, struct record *reply,
                           struct error *error)
{
    if (reader->overrun)
        return FAIL(error, "the reply's field '%s' is cut short or has no terminator",
                    reader->overrun);
    record_format(reply, "left-over", "%zu", cursor_left(&reader->bytes) + more_left);
    return true;
}

// The reply gives the size of a block that follows it: a count, then NAME=VALUE strings.
static bool read_environment(const struct ipc_source *source, struct reader *payload,
                             struct record *reply, struct error *error)
{
    uint64_t size = take_number(payload, 4, "size");
    take_number(payload, 2, "reserved");
    if (!finish_payload(payload, 0, reply, error))
        return false;
    if (size > ENVIRONMENT_LIMIT)
        return FAIL(error, "the reply promises an environment of %" PRIu64 " bytes", size);
    struct text block = {0};
    bool arrived = read_block(source, (size_t)size, "environment", &block, error);
    struct reader reader = reader_over(&block);
    uint64_t count = take_number(&reader, 4, "count");
    record_format(reply, "count", "%" PRIu64, count);
    for (uint64_t i = 0; arrived && i < count && !reader.overrun; i++) {
        struct text entry = {0};
        text_append(&entry, "env.");
        take_string(&reader, "env", &entry);
        char *equals = entry.failed ? NULL : strchr(entry.bytes, '=');
        if (equals)
            *equals = '\0';
        record_set(reply, text_string(&entry), equals ? equals + 1 : "");
        text_free(&entry);
    }
    text_free(&block);
    return arrived && finish_payload(&reader, cursor_left(&payload->bytes), reply, error);
}

static void read_error(struct reader *reader, uint16_t command, struct record *reply)
{
    uint64_t code = take_number(reader, 4, "error code");
    record_format(reply, "status", "0x%08" PRIx64, code);
    for (const struct ipc_name *known = ipc_errors; known->name; known++) {
        if (known->code == code)
            record_set(reply, "status", known->name);
    }
    // A runtime that does not know or cannot decode the request sends the code alone.
    if (command == IPC_CREATE_CORE_DUMP_3 && cursor_left(&reader->bytes) > 0)
        read_string(reader, "message", reply);
}

static bool read_payload(const struct ipc_source *source, uint16_t command, bool succeeded,
                         struct reader *reader, struct record *reply, struct error *error)
{
    record_set(reply, "status", "OK");
    record_format(reply, "size", "%zu", cursor_left(&reader->bytes));
    if (!succeeded)
        read_error(reader, command, reply);
    else if (command == IPC_PROCESS_ENVIRONMENT)
        return read_environment(source, reader, reply, error);
    else if (command >= IPC_STOP_TRACING && command <= IPC_COLLECT_TRACING_6)
        read_number(reader, 8, "id", reply);
    else if (command == IPC_PROCESS_INFO || command == IPC_PROCESS_INFO_2 ||
             command == IPC_PROCESS_INFO_3)
        read_process_info(reader, command, reply);
    else if (cursor_left(&reader->bytes) >= 4)
        read_number(reader, 4, "result", reply);
    return finish_payload(reader, 0, reply, error);
}

bool ipc_read_reply(const struct ipc_source *source, uint16_t command, struct record *reply,
                    struct error *error)
{
    uint8_t header[IPC_HEADER_SIZE];
    size_t got;
    if (!source->read(source->context, header, sizeof header, &got, error))
        return false;
    if (got == 0) {
        record_set(reply, "status", "closed");
        return !reply->failed || FAIL_MEMORY(error);
    }
    if (got < sizeof header)
        return FAIL(error, "the reply ends after %zu bytes, inside its header", got);
    if (memcmp(header, IPC_MAGIC, IPC_MAGIC_SIZE) != 0)
        return FAIL(error, "the reply does not begin with " IPC_MAGIC);
    size_t size = header[14] | (size_t)header[15] << 8;
    unsigned kind = (unsigned)header[16] << 8 | header[17];
    if (size < sizeof header)
        return FAIL(error, "the reply gives its size as %zu, less than its header", size);
    if (kind != REPLY_OK && kind != REPLY_ERROR)
        return FAIL(error, "the reply's command is 0x%04x, neither OK nor an error", kind);

    struct text payload = {0};
    bool understood = read_block(source, size - sizeof header, "reply's payload", &payload, error);
    struct reader reader = reader_over(&payload);
    if (understood)
        understood = read_payload(source, command, kind == REPLY_OK, &reader, reply, error);
    text_free(&payload);
    return reply->failed ? FAIL_MEMORY(error) : understood;
}

bool ipc_read_advertisement(const struct ipc_source *source, struct record *advertisement,
                            struct error *error)
{
    static const char magic[] = "ADVR_V1";
    struct text block = {0};
    bool understood = read_block(source, ADVERTISEMENT_SIZE, "advertisement", &block, error);
    if (understood && memcmp(text_string(&block), magic, sizeof magic) != 0)
        understood = FAIL(error, "the advertisement does not begin with %s", magic);
    struct reader reader = reader_over(&block);
    take(&reader, sizeof magic, "magic");
    read_cookie(&reader, advertisement);
    read_number(&reader, 8, "pid", advertisement);
    text_free(&block);
    return advertisement->failed ? FAIL_MEMORY(error) : understood;
}
