// runtimes/findings.yaml, which describes each cause of a shipped known failure once.
#ifndef TARGET_FINDINGS_H
#define TARGET_FINDINGS_H

#include "scenario/definitions.h"

// The worst first.
enum impact {
    IMPACT_CRASH,
    IMPACT_HANG,
    IMPACT_COST,
    IMPACT_LOSS,
    IMPACT_WRONG,
    IMPACT_BY_DESIGN,
};

// The file's first lines say what each part means. Only `id` and `text` are never NULL.
struct finding {
    const char *id;
    const char *text, *note;
    enum impact impact;
    const struct node *links;
    bool was_searched;
    const char *builds, *run;
};

// The whole document, which lives in the arena.
const struct node *findings_load(const struct definitions *definitions, struct arena *arena,
                                 struct error *error);
// Reads the finding that the scalar `id` names.
bool findings_get(const struct node *document, const struct node *id, struct finding *finding,
                  struct error *error);
// Accepts NULL.
bool node_as_link(const struct node *node, const char **link, struct error *error);

#endif
