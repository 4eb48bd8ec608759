// Prints the result of `manifest diff`, as text or JSON.
#include "manifest/changes.h"
#include "trace/output.h"

#include <inttypes.h>

static const char *const effect_names[] = {"breaking", "compatible", "already-wrong"};

static json_t *change_json(const struct manifest_change *change)
{
    const struct manifest_event *event = change->event;
    // A key with * is left out if its value is NULL.
    return json_pack("{sssssosIsssoss*so*so*}", "effect", effect_names[change->effect], "kind",
                     change->kind, "file", output_text_json(change->path), "line",
                     (json_int_t)change->line, "provider", change->provider, "message",
                     output_text_json(change->message), "event", event ? event->symbol : NULL, "id",
                     event ? json_integer(event->id) : NULL, "version",
                     event ? json_integer(event->version) : NULL);
}

static json_t *make_document(const struct manifest_changes *changes)
{
    json_t *list = json_array();
    for (size_t i = 0; i < changes->list.count; i++)
        list = output_append_json(list, change_json(&changes->list.items[i]));
    return json_pack("{sisIso}", "format", 1, "breaking",
                     (json_int_t)changes->counts[MANIFEST_BREAKING], "changes", list);
}

static void append_change(struct text *text, const struct manifest_change *change)
{
    text_format_safely(text, "%s:%lu: %s: %s", change->path, change->line,
                       effect_names[change->effect], change->provider);
    if (change->event)
        text_format_safely(text, "/%s (id %" PRIu32 ", version %" PRIu32 ")", change->event->symbol,
                           change->event->id, change->event->version);
    text_format_safely(text, ": %s [%s]\n", change->message, change->kind);
}

bool manifest_changes_print(const struct manifest_changes *changes, bool as_json, bool prints_all,
                            struct error *error)
{
    if (as_json)
        return output_print_json(make_document(changes), error);
    struct text text = {0};
    for (size_t i = 0; i < changes->list.count; i++) {
        if (prints_all || changes->list.items[i].effect == MANIFEST_BREAKING)
            append_change(&text, &changes->list.items[i]);
    }
    const size_t *counts = changes->counts;
    bool hides_some = !prints_all && counts[MANIFEST_BREAKING] < changes->list.count;
    text_format(&text, "%zu breaking, %zu compatible, %zu already wrong%s\n",
                counts[MANIFEST_BREAKING], counts[MANIFEST_COMPATIBLE],
                counts[MANIFEST_ALREADY_WRONG], hides_some ? "; --all lists them" : "");
    return output_print_text(&text, error);
}
