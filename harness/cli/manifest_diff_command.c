#include "cli/trace_input.h"
#include "manifest/changes.h"

#include <inttypes.h>

static const char *const effect_names[] = {"breaking", "compatible", "already-wrong"};

static json_t *change_json(const struct manifest_change *change)
{
    const struct manifest_event *event = change->event;
    json_t *object =
        json_pack("{sssssosIssso}", "effect", effect_names[change->effect], "kind", change->kind,
                  "file", trace_input_text_json(change->path), "line", (json_int_t)change->line,
                  "provider", change->provider, "message", trace_input_text_json(change->message));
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
        list = trace_input_append_json(list, change_json(&changes->list.items[i]));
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

static enum exit_status run(const struct arguments *arguments, struct error *error)
{
    struct arena arena = {0};
    struct manifest before = {0};
    struct manifest after = {0};
    struct manifest_changes changes = {0};
    enum exit_status status = EXIT_BAD_INPUT;
    if (manifest_load(&before, arguments->operands.items[0], &arena, error) &&
        manifest_load(&after, arguments->operands.items[1], &arena, error) &&
        manifest_compare(&changes, &before, &after, error) &&
        (arguments_flag(arguments, "json")
             ? trace_input_print_json(make_document(&changes), error)
             : print_text(&changes, arguments_flag(arguments, "all"), error)))
        status = changes.counts[MANIFEST_BREAKING] > 0 ? EXIT_UNEXPECTED : EXIT_AS_EXPECTED;
    manifest_changes_free(&changes);
    manifest_free(&before);
    manifest_free(&after);
    arena_free(&arena);
    return status;
}

const struct command manifest_diff_command = {
    .name = "manifest diff",
    .operands = "OLD.man NEW.man",
    .least_operands = 2,
    .most_operands = 2,
    .summary = "Find the changes to an ETW manifest that would break a consumer",
    .description = "Reports fields that were removed, added, moved, renamed or retyped with no new "
                   "event version, ids that were reused or changed, changed levels, keywords and "
                   "opcodes, and any %N that points at the wrong field. The status is 1 if there "
                   "is such a change. Mistakes that the old manifest has too do not count.",
    .options =
        (const struct command_option[]){
            {"all", NULL, "also list compatible changes, and mistakes that both have", false},
            {"json", NULL, "print one JSON document, with every change", false},
            {0},
        },
    .examples =
        (const struct command_example[]){
            {"manifest diff release/ClrEtwAll.man ClrEtwAll.man", "is this change safe to ship?"},
            {0},
        },
    .run = run,
};
