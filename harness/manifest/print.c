#include "manifest/changes.h"
#include "trace/output.h"

#include <inttypes.h>

static const char *const effect_names[] = {"breaking", "compatible", "already-wrong"};

static json_t *change_json(const struct manifest_change *change)
{
    const struct manifest_event *event = change->event;
    json_t *object =
        json_pack("{sssssosIssso}", "effect", effect_names[change->effect], "kind", change->kind,
                  "file", output_text_json(change->path), "line", (json_int_t)change->line,
                  "provider", change->provider, "message", output_text_json(change->message));
    if (event && json_object_update_new(object, json_pack("{sssisi}", "event", event->symbol, "id",
                                                          (int)event->id, "version",
                                                          (int)event->version)) != 0) {
        json_decref(object);
        return NULL;
    }
    return object;
}

static json_t *make_document(const struct manifest_changes *changes)
{
    json_t *list = json_array();
    for (size_t i = 0; i < changes->list.count; i++)
        list = output_append_json(list, change_json(&changes->list.items[i]));
    return json_pack("{sisIso}", "format", 1, "breaking",
                     (json_int_t)changes->counts[MANIFEST_BREAKING], "changes", list);
}

static bool print_change(const struct manifest_change *change, struct error *error)
{
    struct text line = {0};
    struct text safe = {0};
    text_format(&line, "%s:%lu: %s: %s", change->path, change->line, effect_names[change->effect],
                change->provider);
    if (change->event)
        text_format(&line, "/%s (id %" PRIu32 ", version %" PRIu32 ")", change->event->symbol,
                    change->event->id, change->event->version);
    text_format(&line, ": %s [%s]", change->message, change->kind);
    text_append_printable(&safe, text_string(&line), line.length);
    puts(text_string(&safe));
    bool printed = (!line.failed && !safe.failed) || FAIL_MEMORY(error);
    text_free(&line);
    text_free(&safe);
    return printed;
}

static bool print_text(const struct manifest_changes *changes, bool prints_all, struct error *error)
{
    for (size_t i = 0; i < changes->list.count; i++) {
        const struct manifest_change *change = &changes->list.items[i];
        if ((prints_all || change->effect == MANIFEST_BREAKING) && !print_change(change, error))
            return false;
    }
    const size_t *counts = changes->counts;
    printf("%zu breaking, %zu compatible, %zu already wrong%s\n", counts[MANIFEST_BREAKING],
           counts[MANIFEST_COMPATIBLE], counts[MANIFEST_ALREADY_WRONG],
           prints_all || counts[MANIFEST_BREAKING] == changes->list.count ? ""
                                                                          : "; --all lists them");
    return true;
}

bool manifest_changes_print(const struct manifest_changes *changes, bool as_json, bool prints_all,
                            struct error *error)
{
    return as_json ? output_print_json(make_document(changes), error)
                   : print_text(changes, prints_all, error);
}
