#include "compare/changes_json.h"

#include "compare/behaviour.h"
#include "report/describe.h"
#include "run/selection.h"

#include <string.h>

static const char *find_option(const char *command, const char *option, const char *value,
                               size_t *length)
{
    struct text words = {0};
    text_format(&words, " %s ", option);
    text_append_shell_word(&words, value);
    const char *found = strstr(command, text_string(&words));
    *length = words.length;
    text_free(&words);
    return found;
}

// Turns the new row's `run` command into a `backport` of that case. Where that cannot be done, as
// when both builds have the same name, it gives the `run` command with --keep.
static void append_command(struct text *out, const struct case_pair *pair,
                           const struct behaviour_change *change)
{
    const char *rerun = pair->new->rerun ? pair->new->rerun : "";
    const char *old = pair->old->target->name, *new = pair->new->target->name;
    size_t target_length;
    const char *command = strstr(rerun, " run ");
    const char *target = command ? find_option(command, "--target", new, &target_length) : NULL;
    if (!target || strcmp(old, new) == 0 || strstr(rerun, " --no-known-failures")) {
        text_format(out, "%s%s", rerun, *rerun ? " --keep" : "");
        return;
    }
    text_format(out, "%.*s backport ", (int)(command - rerun), rerun);
    text_append_shell_word(out, old);
    text_append_char(out, ' ');
    text_append_shell_word(out, new);
    command += strlen(" run");
    text_format(out, "%.*s%s --change ", (int)(target - command), command, target + target_length);
    struct text name = {0}, glob = {0};
    text_format(&name, "%s%s%s", change->event, *change->field ? "." : "", change->field);
    selection_append_literal(&glob, text_string(&name));
    text_append_shell_word(out, text_string(&glob));
    out->failed |= name.failed || glob.failed;
    text_free(&name);
    text_free(&glob);
}

static json_t *change_as_json(const struct comparison *comparison,
                              const struct behaviour_change *change, bool is_confirmed)
{
    const struct case_pair *pair = change->owner;
    json_t *entry = json_pack("{ss ss ss}", "kind", behaviour_kind_names[change->kind], "provider",
                              change->provider, "event", change->event);
    fields_put_text(&entry, "field", change->field);
    fields_put(&entry, "schema", json_boolean(change_is_schema(change)));
    fields_put(&entry, "old", json_string(change->old));
    fields_put(&entry, "new", json_string(change->new));
    fields_put_text(&entry, "where", change->where);
    const char *status = change->is_part_of_fix ? "fix" : "unexpected";
    if (is_confirmed)
        fields_put_text(&entry, "status", change->accepted ? "accepted" : status);
    fields_put_text(&entry, "reason", change->accepted);
    fields_put(&entry, "cases", json_integer((json_int_t)change->case_count));
    fields_put(&entry, "cases_compared", json_integer((json_int_t)change->cases_compared));
    fields_put_text(&entry, "scenario", pair->new->scenario->id);
    fields_put_text(&entry, "case", pair->new->name);
    fields_put_text(&entry, "condition", pair->new->condition);
    struct text text = {0};
    describe_name(&text, pair->new);
    fields_put(&entry, "example", fields_take_text(&text));
    fields_put_text(&entry, "session", change->session);
    if (comparison->targets.count > 1)
        fields_put_text(&entry, "target", pair->new->target->name);
    append_command(&text, pair, change);
    fields_put(&entry, "command", fields_take_text(&text));
    return entry;
}

static json_t *list_as_json(const struct comparison *comparison, const change_list *list)
{
    json_t *entries = json_array();
    ARRAY_FOR_EACH(const struct behaviour_change, change, list)
        fields_append(&entries,
                      change_as_json(comparison, change, list == &comparison->changes.confirmed));
    return entries;
}

static json_t *list_obsolete(const struct change_search *search)
{
    json_t *entries = json_array();
    ARRAY_FOR_EACH(const struct accepted_entry, entry, &search->accepted.entries) {
        const struct behaviour_change *change = &entry->change;
        // An entry that the search did not look for is not obsolete.
        if (entry->applies || search->focus.count > 0 ||
            (search->is_schema_only && !change_is_schema(change)))
            continue;
        struct text place = {0};
        text_format_safely(&place, "%s:%zu", entry->place->source->path, entry->place->line);
        json_t *object =
            json_pack("{ss ss ss so}", "kind", behaviour_kind_names[change->kind], "provider",
                      change->provider, "event", change->event, "place", fields_take_text(&place));
        fields_put_text(&object, "field", change->field);
        fields_append(&entries, object);
    }
    return entries;
}

static json_t *list_notes(const struct comparison *comparison)
{
    static const char *const reasons[OMISSION_COUNT] = {
        [OMISSION_NOT_OBSERVED] =
            "a build hung or could not be judged, or another release stored the run",
        [OMISSION_OTHER_SCENARIO] = "the two runs had different versions of the scenario",
        [OMISSION_OTHER_STEPS] = "the builds' capabilities leave out different steps"};
    json_t *notes = json_array();
    for (enum omission i = OMISSION_NONE + 1; i < OMISSION_COUNT; i++) {
        size_t count = comparison->omissions[i];
        if (count == 0)
            continue;
        struct text note = {0};
        text_format(&note, "The behaviour of %zu %s was not compared: %s.", count,
                    count == 1 ? "case" : "cases", reasons[i]);
        fields_append(&notes, fields_take_text(&note));
    }
    if (comparison->old != comparison->new && comparison->changes.unconfirmed.count > 0)
        fields_append(&notes, json_string("To confirm more, store runs with --repeat 3 or more, or "
                                          "use 'backport', which runs both builds again."));
    return notes;
}

json_t *changes_json_make(const struct comparison *comparison, const struct change_search *search)
{
    const struct behaviour_changes *changes = &comparison->changes;
    return json_pack("{so so so so so}", "changes", list_as_json(comparison, &changes->confirmed),
                     "unconfirmed", list_as_json(comparison, &changes->unconfirmed), "identity",
                     list_as_json(comparison, &changes->identity), "obsolete",
                     list_obsolete(search), "notes", list_notes(comparison));
}

const char *changes_json_text(const json_t *entry, const char *key)
{
    const char *text = json_string_value(json_object_get(entry, key));
    return text ? text : "";
}

void changes_json_append_name(struct text *out, const json_t *entry)
{
    const char *field = changes_json_text(entry, "field");
    text_format_safely(out, "%s/%s%s%s", changes_json_text(entry, "provider"),
                       changes_json_text(entry, "event"), *field ? "." : "", field);
}

size_t changes_json_count_unexpected(const json_t *report)
{
    const json_t *changes = json_object_get(report, "changes");
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(changes); i++)
        count += strcmp(changes_json_text(json_array_get(changes, i), "status"), "unexpected") == 0;
    return count;
}

static void make_key(struct text *key, const json_t *entry)
{
    text_truncate(key, 0);
    changes_json_append_name(key, entry);
    text_format(key, "\n%s\n%s\n%s\n%s", changes_json_text(entry, "kind"),
                changes_json_text(entry, "status"), changes_json_text(entry, "target"),
                json_is_string(entry) ? json_string_value(entry) : "");
}

static bool add_counts(json_t *sum, const json_t *entry)
{
    bool is_added = true;
    for (const char *const *key = (const char *[]){"cases", "cases_compared", NULL}; *key; key++) {
        uint32_t total = (uint32_t)json_integer_value(json_object_get(sum, *key)) +
                         (uint32_t)json_integer_value(json_object_get(entry, *key));
        if (json_object_get(sum, *key))
            is_added &= json_object_set_new(sum, *key, json_integer(total)) == 0;
    }
    return is_added;
}

// With `keeps_common`, only what both lists have.
static json_t *merge_lists(const json_t *left, const json_t *right, bool keeps_common)
{
    json_t *all = json_array(), *common = json_array();
    struct map places = {0};
    struct text key = {0};
    size_t left_count = json_array_size(left);
    for (size_t i = 0; all && !key.failed && i < left_count + json_array_size(right); i++) {
        json_t *entry =
            i < left_count ? json_array_get(left, i) : json_array_get(right, i - left_count);
        size_t count = json_array_size(all);
        make_key(&key, entry);
        const size_t *place = map_insert(&places, text_string(&key), key.length, count);
        key.failed |= !place;
        if (place && *place == count) {
            fields_append(&all, json_deep_copy(entry));
        } else if (place) {
            key.failed |= !add_counts(json_array_get(all, *place), entry);
            fields_append(&common, json_incref(entry));
        }
    }
    json_t *merged = key.failed || !all ? NULL : json_incref(keeps_common ? common : all);
    json_decref(all);
    json_decref(common);
    map_free(&places);
    text_free(&key);
    return merged;
}

bool changes_json_merge(json_t **whole, const json_t *shard)
{
    static const char *const keys[] = {"changes", "unconfirmed", "identity", "obsolete", "notes"};
    json_t *merged = json_object();
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        fields_put(&merged, keys[i],
                   merge_lists(json_object_get(*whole, keys[i]), json_object_get(shard, keys[i]),
                               *whole && strcmp(keys[i], "obsolete") == 0));
    json_decref(*whole);
    *whole = merged;
    return merged != NULL;
}
