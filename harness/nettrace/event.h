// What a trace holds: event types with their payload layouts, and events.
#ifndef NETTRACE_EVENT_H
#define NETTRACE_EVENT_H

#include "base/arena.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// How a field is written. `size` in struct nettrace_field completes it. Those before
// NETTRACE_AS_STRING have a fixed width.
enum nettrace_encoding {
    NETTRACE_AS_SIGNED,
    NETTRACE_AS_UNSIGNED,
    NETTRACE_AS_REAL,
    NETTRACE_AS_BOOL,
    NETTRACE_AS_POINTER, // as wide as the trace header says
    NETTRACE_AS_GUID,
    NETTRACE_AS_DECIMAL,
    NETTRACE_AS_FILE_TIME, // 100 ns ticks since 1601
    NETTRACE_AS_CHARACTER, // one UTF-8 or UTF-16 code unit; an array of them is a string
    NETTRACE_AS_STRING,    // code units up to a zero one
    NETTRACE_AS_VARINT,
    NETTRACE_AS_VARUINT,
    NETTRACE_AS_ARRAY,
    NETTRACE_AS_OBJECT,
};

// Where the length of an array comes from.
enum nettrace_length {
    NETTRACE_LENGTH_PREFIXED, // a 16-bit count before the elements
    NETTRACE_LENGTH_FIXED,    // `count`
    NETTRACE_LENGTH_IN_FIELD, // the earlier field of the same object whose index is `count`
    NETTRACE_LENGTH_RELATIVE, // a 16-bit offset from the end of this field, and a size in bytes
    NETTRACE_LENGTH_ABSOLUTE, // the same, with the offset from the start of the payload
};

// Why a field may differ between two runs of the same program.
enum nettrace_role {
    NETTRACE_ROLE_PLAIN,   // it is the same in every run
    NETTRACE_ROLE_ADDRESS, // an address or a handle: only which values are equal means anything
    NETTRACE_ROLE_THREAD,  // a thread id of the operating system, as in event headers
    NETTRACE_ROLE_PATH,    // a file's path
    NETTRACE_ROLE_VARIES,  // a size or a count: only its magnitude means anything
    NETTRACE_ROLE_NUMBER,  // as PLAIN, but goldens of format 1 hold its enum as a number
    NETTRACE_ROLE_ORIGIN,  // as PLAIN, and it names the code or type that the event is about
    NETTRACE_ROLE_HEAP,    // it depends on all that the process has allocated, its paths included
    NETTRACE_ROLE_BUILD,   // it is fixed by how the code was built: a token, a code size, a PDB id
    NETTRACE_ROLE_VERSION, // a part of the runtime's version
    NETTRACE_ROLE_CLOCK,   // a time, a duration or a rate, which depends on the machine's load
    NETTRACE_ROLE_MACHINE, // a setting or a decision of the GC: mostly the same on one machine
};

// Whether no comparison of two runs can expect the same value.
static inline bool nettrace_role_varies(enum nettrace_role role)
{
    return role == NETTRACE_ROLE_VARIES || role >= NETTRACE_ROLE_BUILD;
}

struct nettrace_enum_member {
    uint64_t value;
    const char *name;
};

struct nettrace_enum {
    const char *name;
    bool is_flags;
    const struct nettrace_enum_member *members;
    size_t member_count;
    const struct nettrace_enum_member **by_value; // may be NULL
};

struct nettrace_field {
    const char *name;
    const char *former_name; // which stored scenarios and goldens may use, or NULL
    enum nettrace_encoding encoding;
    uint8_t size;   // bytes in a number or in a code unit
    bool is_padded; // an object laid out as a C struct: each number at a multiple of its size
    enum nettrace_role role;
    const struct nettrace_enum *names; // NULL if the values have none
    enum nettrace_length length;       // of an array
    uint32_t count;
    const struct nettrace_field *members; // an object's fields, or an array's one element
    size_t member_count;
};

// How much is known of a payload's layout.
enum nettrace_layout {
    NETTRACE_LAYOUT_UNKNOWN, // neither the trace nor the catalogue describes it
    NETTRACE_LAYOUT_PREFIX,  // more may follow, as when only an earlier version is known
    NETTRACE_LAYOUT_EXACT,
};

// The properties that format 6 may leave out of an event's metadata, or give in its labels.
enum nettrace_stated {
    NETTRACE_STATES_OPCODE = 1,
    NETTRACE_STATES_KEYWORDS = 2,
    NETTRACE_STATES_LEVEL = 4,
    NETTRACE_STATES_VERSION = 8,
};

enum {
    NETTRACE_MOST_FIXED_PARTS = 12
};

// Metadata records that say the same thing share one type.
struct nettrace_type {
    size_t index; // dense, from 0, in order of definition
    const char *provider;
    const char *name; // from the trace, else from the catalogue, else "Event" and the id
    uint32_t id;
    uint32_t version;
    uint32_t level;
    uint64_t keywords;
    uint8_t opcode;
    uint8_t stated; // of enum nettrace_stated; what is not stated is 0
    bool is_named_by_trace;
    bool has_generated_id;    // EventSource.Write numbers its events in order of first use
    bool needs_version;       // it has none, so each event gets the one that fits its payload
    bool has_strict_booleans; // each must be 0 or 1, as format 6 says of those that it describes
    const char *manifest;     // the path of the one that declares this event, or NULL
    const char *mismatch;     // how the type differs from that declaration, or NULL
    enum nettrace_layout layout;
    bool has_invalid_fields; // its metadata lists fields that cannot be read, so it has no layout
    bool self_describing;    // the layout came from the trace
    struct nettrace_field payload; // an object
    // Most payloads have only fixed-size fields and UTF-16 strings, and are checked quickly by the
    // number of bytes before each string and after the last. For other payloads the count is 0.
    uint32_t fixed_part_sizes[NETTRACE_MOST_FIXED_PARTS];
    uint8_t fixed_part_count;
    uint8_t pointer_size;
    // The counts have a cache line to themselves, since other threads read what lies around them.
    uint8_t gap_before[56];
    uint64_t event_count;       // so far
    uint64_t undescribed_count; // of those, how many have a payload and no layout to check it by
    uint8_t gap_after[56];
};

#define NETTRACE_NO_PROCESSOR UINT32_MAX
// A thread of format 6 that has no id from the system gets this plus its index.
#define NETTRACE_NO_SYSTEM_ID UINT64_C(10000000000)

// The bytes as written: the first three groups are little-endian.
struct nettrace_guid {
    uint8_t bytes[16];
};

// A key and a value that format 6 attaches to an event.
struct nettrace_label {
    const char *key;
    const char *value;
};

struct nettrace_event {
    const struct nettrace_type *type;
    uint64_t offset;         // of the event's header in the stream
    uint64_t timestamp;      // in ticks; see nettrace_milliseconds
    uint64_t thread;         // the thread that the event is about
    uint64_t capture_thread; // the thread that wrote it, to which `sequence` belongs
    uint32_t sequence;
    uint32_t processor;
    uint32_t process;
    uint32_t payload_size;
    const uint8_t *payload;
    const uint64_t *stack; // innermost frame first
    uint64_t stack_serial; // from 1, and the same only for one definition in the trace; 0 for none
    uint32_t stack_depth;
    uint32_t label_count;
    const struct nettrace_label *labels;
    struct nettrace_guid activity;
    struct nettrace_guid related_activity;
    bool is_sorted; // the writer's promise that no later event in the stream is older
};

enum {
    NETTRACE_GUID_TEXT_SIZE = 37
};

bool nettrace_guid_is_zero(const struct nettrace_guid *guid);
// Lower case, with dashes and a NUL.
void nettrace_guid_format(const struct nettrace_guid *guid, char text[NETTRACE_GUID_TEXT_SIZE]);

enum {
    NETTRACE_PATH_TEXT_SIZE = 80
};

// Writes the activity path that an id holds, such as //1/2/3. A part that did not fit is replaced
// by $ and a serial number. False if the id is no path of that process; 0 stands for any process.
bool nettrace_activity_path(const struct nettrace_guid *id, uint32_t process,
                            char text[NETTRACE_PATH_TEXT_SIZE]);

// NULL if the value has no name, or `names` is NULL.
const char *nettrace_enum_name(const struct nettrace_enum *names, uint64_t value);
// Makes that quick for a large enum. False when memory runs out.
bool nettrace_enum_index(struct nettrace_enum *names, struct arena *arena);
bool nettrace_enum_value(const struct nettrace_enum *names, const char *name, uint64_t *value);

bool nettrace_field_is_called(const struct nettrace_field *field, const char *name, size_t length);

// Zero unless the field is a single value of a fixed width.
static inline size_t nettrace_fixed_size(const struct nettrace_field *field, size_t pointer_size)
{
    if (field->encoding == NETTRACE_AS_POINTER)
        return pointer_size;
    return field->encoding < NETTRACE_AS_STRING ? field->size : 0;
}

// The bytes of padding before a field that would start `offset` bytes into a padded object.
static inline size_t nettrace_padding(const struct nettrace_field *field, size_t offset,
                                      size_t pointer_size)
{
    size_t size = nettrace_fixed_size(field, pointer_size);
    return field->encoding <= NETTRACE_AS_POINTER ? (0 - offset) & (size - 1) : 0;
}

// A field of an object by name, or NULL.
const struct nettrace_field *nettrace_field_member(const struct nettrace_field *object,
                                                   const char *name);

#endif
