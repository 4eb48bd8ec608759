// How much of EventPipe the suite checks. The events come from the catalogue, the
// commands from the protocol's table, the rules from scenarios/, and the knobs and the reasons for
// what is left out from fixtures/coverage.yaml. docs/coverage.md says when a thing counts.
#ifndef COVERAGE_COVERAGE_H
#define COVERAGE_COVERAGE_H

#include "base/record.h"
#include "result/document.h"
#include "scenario/definitions.h"

enum coverage_kind {
    COVERAGE_EVENTS,
    COVERAGE_FIELDS, // each is called EVENT.FIELD
    COVERAGE_COMMANDS,
    COVERAGE_KNOBS,
    COVERAGE_RULES,
    COVERAGE_KIND_COUNT,
};

// The keys of the data file and of the JSON.
extern const char *const coverage_kind_names[];

struct coverage_reason {
    const char *id;
    const char *text;
};

struct coverage_item {
    const char *name;
    const char *scenario;                 // the first that checks it, or NULL
    const struct coverage_reason *reason; // why none does; NULL if that is not known
};

// The events or the fields of one provider, or all that is of another kind.
struct coverage_group {
    enum coverage_kind kind;
    const char *title;
    const char *provider; // or NULL
    ARRAY_OF(struct coverage_item) items;
    struct map indexes; // by name
};

// Starts zeroed. It borrows from the definitions, but from no document.
struct coverage {
    ARRAY_OF(struct coverage_group) groups;
    struct names imitations; // the hosts, whose results do not count
    struct record targets;   // the names of those whose results did
    struct arena arena;
    bool is_out_of_memory;
};

bool coverage_load(struct coverage *coverage, const struct definitions *definitions,
                   struct error *error);
// Adds what a run checked. Refuses one that has no result from a real runtime.
bool coverage_add_run(struct coverage *coverage, const struct document *document,
                      struct error *error);
void coverage_free(struct coverage *coverage);

// Without `lists_all`, it names only what is neither checked nor left out for a reason.
void coverage_append_text(struct text *out, const struct coverage *coverage, bool lists_all);
void coverage_append_json(struct text *out, const struct coverage *coverage);

#endif
