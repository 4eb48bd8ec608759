// Which events a check looks at.
#ifndef SCENARIO_SELECTOR_H
#define SCENARIO_SELECTOR_H

#include "scenario/definitions.h"
#include "scenario/matcher.h"

#define FIELD_METHOD_SUFFIX ".$method"

#define MARKER_PROVIDER "EpConform-Marker"
#define RUNDOWN_PROVIDER "Microsoft-Windows-DotNETRuntimeRundown"
#define SELECTOR_KEYS "where", "thread", "during", "session"

// What every part of the scenario loader needs.
struct loader {
    const struct definitions *definitions;
    struct arena *arena;
    const struct expectation_kind *const *kinds; // of check; ends with NULL
};

struct event_pattern {
    const char *provider; // NULL for any
    const char *name;     // NULL for any
    bool has_id;
    uint32_t id;
};

enum thread_choice {
    THREAD_ANY,
    THREAD_AGENT,
    THREAD_OTHER
};

struct selector {
    const struct node *of; // NULL if the selector was left out
    struct event_pattern *patterns;
    size_t pattern_count;
    struct field_matchers where;
    enum thread_choice thread;
    const struct node *during;  // NULL for the default
    const struct node *session; // NULL for the first
};

// The fields that every event has, in the order of enum header_field; ends with NULL.
extern const char *const header_field_names[];

extern const struct nettrace_enum level_names;

enum header_field {
    HEADER_PROVIDER,
    HEADER_NAME,
    HEADER_ID,
    HEADER_VERSION,
    HEADER_LEVEL,
    HEADER_KEYWORDS,
    HEADER_OPCODE,
    HEADER_THREAD,
    HEADER_CAPTURE_THREAD,
    HEADER_SEQUENCE,
    HEADER_ACTIVITY,
    HEADER_RELATED,
    HEADER_SIZE,
    HEADER_PAYLOAD,
    HEADER_FIELDS,
    HEADER_FRAMES,
    HEADER_TOP,
    HEADER_SORTED,
    HEADER_PROCESSOR,
    HEADER_ACTIVITY_PATH,
    HEADER_RELATED_PATH,
};

// `events` names the events, or is a mapping of `of` and `where`. The other keys come from `scope`.
bool selector_parse(const struct loader *loader, const struct node *events,
                    const struct node *scope, struct selector *selector, struct error *error);
// Refuses a field, or an enum name in `matcher`, that the catalogue shows the events cannot have.
// `field` and `matcher` may be NULL.
bool selector_expect_field(const struct loader *loader, const struct selector *selector,
                           const struct node *field, const struct matcher *matcher,
                           struct error *error);
// The same for the fields of `where`, if the events are the agent's.
bool selector_expect_agent_fields(const struct definitions *definitions,
                                  const struct selector *selector, struct error *error);
// Parses conditions on the selector's events.
bool selector_parse_field_matchers(const struct loader *loader, const struct selector *selector,
                                   const struct node *node, struct field_matchers *field_matchers,
                                   struct error *error);

// These refuse a matcher that does not suit the value called `name`. The last two take NULL.
bool literal_expect_boolean(const struct matcher *matcher, const char *name, struct error *error);
bool literal_expect_count(const struct matcher *matcher, const char *name, struct error *error);
// For a value that may be any text: under `not`, a near miss of `names`, which end with NULL.
bool literal_expect_spelling(const struct matcher *matcher, const char *const *names,
                             struct error *error);

bool event_pattern_fits(const struct event_pattern *pattern, const char *provider, const char *name,
                        uint32_t id);
// Whether the two are written alike.
bool selector_equals(const struct selector *left, const struct selector *right);
bool selector_fits_thread(const struct selector *selector, uint64_t thread, uint64_t agent_thread);
bool selector_names_type(const struct selector *selector, const struct nettrace_type *type);
// As in "GCStart where Reason is Induced, on the agent's thread".
void selector_describe(const struct selector *selector, struct text *text);
void field_matchers_describe(const struct field_matchers *field_matchers, struct text *text);

#endif
