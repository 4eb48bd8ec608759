// What changed between two manifests, and whether it would break a program that reads the events.
#ifndef MANIFEST_CHANGES_H
#define MANIFEST_CHANGES_H

#include "manifest/manifest.h"

enum manifest_effect {
    MANIFEST_BREAKING,
    MANIFEST_COMPATIBLE,
    MANIFEST_ALREADY_WRONG, // a mistake that both manifests have
    MANIFEST_EFFECT_COUNT,
};

struct manifest_change {
    enum manifest_effect effect;
    const char *kind; // such as "field-removed"; docs/traces.md lists them
    const char *path; // the new manifest's, or the old one's for what is gone
    unsigned long line;
    const char *provider;
    const struct manifest_event *event; // NULL if the change is to the provider
    const char *message;
};

// A zeroed struct is empty. It points into both manifests.
struct manifest_changes {
    ARRAY_OF(struct manifest_change) list;
    size_t counts[MANIFEST_EFFECT_COUNT];
    struct arena arena;
};

bool manifest_compare(struct manifest_changes *changes, const struct manifest *before,
                      const struct manifest *after, struct error *error);
// As text, only the breaking ones are printed unless `prints_all` is set.
bool manifest_changes_print(const struct manifest_changes *changes, bool as_json, bool prints_all,
                            struct error *error);
void manifest_changes_free(struct manifest_changes *changes);

#endif
