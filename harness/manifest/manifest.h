// An ETW instrumentation manifest, such as the runtime's ClrEtwAll.man, with its references
// resolved.
#ifndef MANIFEST_MANIFEST_H
#define MANIFEST_MANIFEST_H

#include "catalogue/catalogue.h"

// A %N in a message or in a template's UserData. It stands for the Nth field.
struct manifest_insertion {
    const char *label; // the name that it is shown under, or ""
    uint32_t number;
    bool is_in_message;
    unsigned long line;
    const struct manifest_insertion *next;
};

// A level, opcode, task or channel.
struct manifest_value {
    const char *name;
    uint64_t number;
    bool has_number; // false if neither the manifest nor Windows gives one
};

struct manifest_event {
    const char *symbol; // GCStart_V2
    const char *name;   // GCStart
    uint32_t id;
    uint32_t version;
    struct manifest_value level, opcode, task, channel;
    uint64_t keywords;
    struct nettrace_field payload;
    const struct manifest_insertion *in_message;
    const struct manifest_insertion *in_template;
    unsigned long line;
};

struct manifest_keyword {
    const char *name;
    uint64_t mask;
    unsigned long line;
};

struct manifest_provider {
    const char *name;
    const char *guid;
    unsigned long line;
    ARRAY_OF(struct manifest_event) events; // by id, version and line
    ARRAY_OF(struct manifest_keyword) keywords;
    struct map keyword_indexes;
};

// A zeroed struct is empty. Free it even after a failure.
struct manifest {
    const char *path;
    ARRAY_OF(struct manifest_provider) providers;
};

// Names and layouts are put in `arena`. `path` must outlive the manifest.
bool manifest_load(struct manifest *manifest, const char *path, struct arena *arena,
                   struct error *error);
bool manifest_parse(struct manifest *manifest, const char *path, const char *bytes, size_t size,
                    struct arena *arena, struct error *error);
void manifest_free(struct manifest *manifest);

// Adds the events of a manifest file to a catalogue, in place of any with the same id and version.
// `path` must outlive the catalogue.
bool manifest_add_to_catalogue(struct catalogue *catalogue, const char *path, struct error *error);

#endif
