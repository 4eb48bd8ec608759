// Works out from the shipped known failures which builds have each finding. It runs nothing.
#ifndef CLI_FINDING_BUILDS_H
#define CLI_FINDING_BUILDS_H

#include "scenario/suite.h"
#include "target/findings.h"

// Each text is empty if no known failure names the finding on Linux x64.
struct finding_builds {
    struct finding finding;
    struct text builds;     // CoreCLR 9 to 10.0.12; NativeAOT 10
    struct text regression; // CoreCLR 9: the first bad build, where the one before it passes
    struct text run;        // the arguments of `epconform run` that show it
    struct text invariant;  // the check that shows it, if no scenario is for it
    bool is_in_newest;      // the newest build of some runtime has it
    bool is_only_in_mono;
};

// Adds what one item of the findings file's `runtimes` says to each row.
bool finding_builds_add(const struct definitions *definitions, const struct suite *suite,
                        const struct node *node, struct finding_builds *rows, size_t row_count,
                        struct error *error);

#endif
