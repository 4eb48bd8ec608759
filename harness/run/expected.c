#include "run/expected.h"

#include "base/suggest.h"
#include "check/findings.h"
#include "run/selection.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char *text_of(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static bool check_cases(const struct known_failure *entry, const struct scenario *scenario,
                        struct error *error)
{
    for (size_t i = 0; i < entry->cases.count; i++) {
        struct known_failure single = *entry;
        single.cases = (struct names){&entry->cases.items[i], 1};
        struct suggestion suggestion = {.typed = entry->cases.items[i]};
        bool exists = false;
        for (size_t j = 0; j < scenario->case_count; j++) {
            exists |= known_fits_case(&single, scenario->id, scenario->cases[j].name);
            suggestion_offer(&suggestion, scenario->cases[j].name);
        }
        if (exists)
            continue;
        node_error(entry->place, error, "stale known failure: %s has no case '%s'", scenario->id,
                   suggestion.typed);
        suggestion_add_to_error(&suggestion, error);
        return false;
    }
    return true;
}

// An id in an area that is not shipped is one of the user's own scenarios, which this run may lack.
static bool check_scenario(const struct known_failure *entry, const struct suite *suite,
                           struct error *error)
{
    struct suggestion suggestion = {.typed = entry->scenario};
    size_t area_length = strcspn(entry->scenario, "/") + 1;
    bool is_shipped_area = false;
    for (size_t i = 0; i < suite->shipped_ids.count; i++) {
        const char *id = suite->shipped_ids.items[i];
        if (strcmp(id, entry->scenario) == 0)
            return true;
        is_shipped_area |= strncmp(id, entry->scenario, area_length) == 0;
        suggestion_offer(&suggestion, id);
    }
    if (!is_shipped_area || !suite->is_whole)
        return true;
    node_error(entry->place, error, "stale known failure: there is no scenario '%s'",
               entry->scenario);
    suggestion_add_to_error(&suggestion, error);
    return false;
}

bool expected_check_entries(const struct target *target, const struct suite *suite,
                            struct error *error)
{
    for (size_t i = 0; i < target->known.count; i++) {
        const struct known_failure *entry = &target->known.items[i];
        const struct scenario *scenario = suite_find(suite, entry->scenario);
        if (scenario ? !check_cases(entry, scenario, error) : !check_scenario(entry, suite, error))
            return false;
    }
    return true;
}

static bool joins(char left, char right)
{
    return isalnum((unsigned char)left) && isalnum((unsigned char)right);
}

// The part must not begin or end inside a word or a number: "0" is not in "10".
static bool holds_part(const char *text, const char *part)
{
    size_t length = strlen(part);
    for (const char *at = text; length > 0 && (at = strstr(at, part)); at++) {
        if (!(at > text && joins(at[-1], at[0])) && !joins(at[length - 1], at[length]))
            return true;
    }
    return length == 0;
}

// Marks the failures of one check as known, and says whether there were any.
static bool cover(json_t *failures, const char *check, const char *actual, const char *reason)
{
    bool found = false;
    size_t i;
    json_t *failure;
    json_array_foreach(failures, i, failure) {
        if (strcmp(text_of(failure, "check"), check) != 0 ||
            (actual && !holds_part(text_of(failure, "actual"), actual)))
            continue;
        json_object_set_new(failure, "known", findings_string(reason));
        found = true;
    }
    return found;
}

static void apply_entry(const struct known_failure *entry, json_t *failures, json_t *stale)
{
    for (size_t i = 0; i < entry->checks.count; i++) {
        if (cover(failures, entry->checks.items[i], i == 0 ? entry->actual : NULL, entry->reason))
            continue;
        json_array_append_new(stale,
                              json_pack("{s:o, s:o, s:o, s:I}", "check",
                                        findings_string(entry->checks.items[i]), "reason",
                                        findings_string(entry->reason), "file",
                                        findings_string(file_shorten(entry->place->source->path)),
                                        "line", (json_int_t)entry->place->line));
    }
    for (size_t i = 0; i < entry->may_also_fail.count; i++)
        cover(failures, entry->may_also_fail.items[i], NULL, entry->reason);
}

static bool all_are_known(const json_t *failures)
{
    size_t i;
    const json_t *failure;
    json_array_foreach(failures, i, failure) {
        if (!json_object_get(failure, "known"))
            return false;
    }
    return true;
}

bool expected_is_inconclusive(const json_t *result)
{
    const char *outcome = text_of(result, "outcome");
    return strcmp(outcome, "inconclusive") == 0 ||
           (strcmp(outcome, "fail") == 0 && json_object_get(result, "reason") &&
            all_are_known(json_object_get(result, "failures")));
}

bool expected_lacks_verdict(const json_t *result)
{
    return strcmp(text_of(result, "outcome"), "error") == 0 || expected_is_inconclusive(result);
}

void expected_apply(const struct target *target, const char *scenario, const char *case_name,
                    json_t *result)
{
    const char *outcome = text_of(result, "outcome");
    if (strcmp(outcome, "pass") != 0 && strcmp(outcome, "fail") != 0) {
        json_object_set_new(result, "expected", json_boolean(strcmp(outcome, "unsupported") == 0));
        return;
    }
    json_t *failures = json_object_get(result, "failures");
    json_t *stale = json_array();
    for (size_t i = 0; i < target->known.count; i++) {
        const struct known_failure *entry = &target->known.items[i];
        if (known_fits_case(entry, scenario, case_name) &&
            known_fits_target(entry, target->name, target->version))
            apply_entry(entry, failures, stale);
    }
    bool is_covered = all_are_known(failures) && !expected_is_inconclusive(result);
    // After another failure, such as a crash, a listed check may simply not have run.
    if (is_covered && json_array_size(stale) > 0)
        json_object_set(result, "stale", stale);
    json_object_set_new(result, "expected",
                        json_boolean(stale && is_covered && json_array_size(stale) == 0));
    json_decref(stale);
}

// A JSON string is also a YAML one.
static void append_scalar(struct text *file, const char *prefix, const char *value)
{
    json_t *string = json_string(value);
    char *encoded = json_dumps(string, JSON_ENCODE_ANY);
    text_format(file, "%s%s", prefix, encoded ? encoded : "");
    file->failed |= !encoded;
    free(encoded);
    json_decref(string);
}

static void append_glob(struct text *file, const char *prefix, const char *name)
{
    struct text glob = {0};
    selection_append_literal(&glob, name);
    append_scalar(file, prefix, text_string(&glob));
    file->failed |= glob.failed;
    text_free(&glob);
}

static void draft_entry(const json_t *result, bool names_target, struct text *file)
{
    struct names checks = {(const char *[64]){0}, 0};
    const json_t *first = NULL;
    size_t i;
    const json_t *failure;
    json_array_foreach(json_object_get(result, "failures"), i, failure) {
        if (json_object_get(failure, "known") ||
            names_contain(&checks, text_of(failure, "check")) || checks.count == 64)
            continue;
        first = first ? first : failure;
        checks.items[checks.count++] = text_of(failure, "check");
    }
    if (!first)
        return;
    append_scalar(file, "  - scenario: ", text_of(result, "scenario"));
    append_glob(file, "\n    case: ", text_of(result, "case"));
    if (names_target)
        append_glob(file, "\n    target: ", text_of(result, "target"));
    // Every crash fails this one check. What other checks found may vary from run to run.
    if (strcmp(text_of(first, "check"), "process") == 0)
        append_scalar(file, "\n    actual: ", text_of(first, "actual"));
    for (i = 0; i < checks.count; i++)
        append_scalar(file, i == 0 ? "\n    check: [" : ", ", checks.items[i]);
    struct text reason = {0};
    text_append(&reason, "Not yet explained. Expected ");
    text_append_printable(&reason, text_of(first, "expected"),
                          strnlen(text_of(first, "expected"), 200));
    text_append(&reason, "; got ");
    text_append_printable(&reason, text_of(first, "actual"),
                          strnlen(text_of(first, "actual"), 200));
    append_scalar(file, "]\n    reason: ", text_string(&reason));
    text_append_char(file, '\n');
    text_free(&reason);
}

void expected_draft(const json_t *document, struct text *file)
{
    bool names_target = json_array_size(json_object_get(document, "targets")) > 1;
    size_t i;
    const json_t *result;
    text_append(
        file,
        "# Drafted from a run. Give each entry its real reason, and remove it once it is fixed.\n"
        "# An entry covers any failure of its checks, unless `actual` says which one.\n"
        "format: 1\nfailures:\n");
    json_array_foreach(json_object_get(document, "results"), i, result)
        draft_entry(result, names_target, file);
}
