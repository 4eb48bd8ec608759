// What the harness asks of a worker of the service "cases". The reply to a case is a result, for
// result_parse; the reply to a hello request is for request_read_hello.
#ifndef RUN_REQUEST_H
#define RUN_REQUEST_H

#include "base/record.h"
#include "scenario/scenario.h"
#include "target/target.h"

#define REQUEST_SERVICE "cases"

// Any string but the target may be NULL.
struct request {
    const char *target;             // as --target takes it
    struct build_pin build;         // the one that the name meant to the harness
    const struct record *hello;     // its hello line; NULL to ask for that
    const struct record *settings;  // variables beside those of its file
    const struct record *overrides; // what conditions change in it
    const char *scenario;           // its id
    const char *path;               // which failures name, and beside which goldens are sought
    const char *text;               // the YAML, so the file need not exist
    const char *case_name;          // NULL for the first
    const char *golden_origin;      // if set, goldens are recorded, as from this runtime
    const char *golden_drafts;      // and into this folder
    const char *variant_reason;
    const char *variant_versions;
    const char *artifacts_folder; // where the traces go, if the case does not pass
    const char *private_root;     // a folder above it, to be made for its owner alone
    const char *capabilities;     // in place of the target's own, each ended by a line break
    bool keeps_all;
    bool observes;
    bool proves;
    bool is_brief; // no step takes long, so a hang is known well before the usual deadline
};

// Sets the members that name a target.
void request_set_target(struct request *request, const struct target *target);
// Sets the four members that name a case.
void request_set_case(struct request *request, const struct scenario *scenario,
                      const struct scenario_case *test_case);
void request_append(struct text *out, const struct request *request);
// The request points into `bytes` and at the three records, which start zeroed.
void request_parse(struct request *request, struct record *hello, struct record *settings,
                   struct record *overrides, const char *bytes);

// The reply to a hello request: the hello line, or else why there was none.
void request_append_hello(struct text *reply, const struct record *hello, const char *failure);
// NULL, or the failure.
const char *request_read_hello(const char *reply, struct record *hello);

#endif
