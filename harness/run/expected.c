#include "run/expected.h"

#include "base/suggest.h"
#include "run/selection.h"
#include "target/overrides.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef ARRAY_OF(struct stale) stale_array;

static bool check_cases(const struct known_failure *entry, const struct scenario *scenario,
                        struct error *error)
{
    for (size_t i = 0; i < entry->cases.count; i++) {
        struct known_failure single = *entry;
        single.cases = (struct names){&entry->cases.items[i], 1};
        bool exists = known_names_removed_case(scenario->id, entry->cases.items[i]);
        for (size_t j = 0; !exists && j < scenario->case_count; j++)
            exists = known_fits_case(&single, scenario->id, scenario->cases[j].name);
        if (exists)
            continue;
        struct suggestion suggestion = {.typed = entry->cases.items[i]};
        for (size_t j = 0; j < scenario->case_count; j++)
            suggestion_offer(&suggestion, scenario->cases[j].name);
        return NODE_FAIL_SUGGEST(entry->place, &suggestion, error,
                                 "stale known failure: %s has no case '%s'", scenario->id,
                                 suggestion.typed);
    }
    return true;
}

// For an entry whose scenario is not in the run. An id in an area that is not shipped is one of the
// user's own scenarios, which even a whole run may lack.
static bool check_missing_scenario(const struct known_failure *entry, const struct suite *suite,
                                   struct error *error)
{
    const string_array *ids = &suite->shipped_ids;
    size_t area_length = strcspn(entry->scenario, "/") + 1;
    bool is_stale = false;
    for (size_t i = 0; suite->is_whole && !is_stale && i < ids->count; i++)
        is_stale = strncmp(ids->items[i], entry->scenario, area_length) == 0;
    if (!is_stale)
        return true;
    struct suggestion suggestion = {.typed = entry->scenario};
    for (size_t i = 0; i < ids->count; i++)
        suggestion_offer(&suggestion, ids->items[i]);
    return NODE_FAIL_SUGGEST(entry->place, &suggestion, error,
                             "stale known failure: there is no scenario '%s'", entry->scenario);
}

static bool check_kind_names(const struct known_check *check, struct error *error)
{
    const struct node *kinds = node_get(check->place, "kind");
    unsigned unused;
    for (size_t i = 0; i < node_item_count(kinds); i++) {
        if (!node_as_choice(node_item(kinds, i), &failure_kind_names[FAILURE_UNSTATED + 1], &unused,
                            error))
            return false;
    }
    return true;
}

bool expected_check_entries(const struct target *target, const struct suite *suite,
                            struct error *error)
{
    for (size_t i = 0; i < target->known.count; i++) {
        const struct known_failure *entry = &target->known.items[i];
        const struct scenario *scenario = suite_find(suite, entry->scenario);
        for (size_t j = 0; j < entry->check_count; j++) {
            if (!check_kind_names(&entry->checks[j], error))
                return false;
        }
        if (!(scenario ? check_cases(entry, scenario, error)
                       : check_missing_scenario(entry, suite, error)))
            return false;
    }
    return true;
}

static bool are_in_one_word(char left, char right)
{
    return isalnum((unsigned char)left) && isalnum((unsigned char)right);
}

// The part must not begin or end inside a word or a number: "0" is not in "10".
static bool contains_words(const char *text, const char *part)
{
    size_t length = strlen(part);
    for (const char *at = text; length > 0 && (at = strstr(at, part)); at++) {
        if (!(at > text && are_in_one_word(at[-1], at[0])) &&
            !are_in_one_word(at[length - 1], at[length]))
            return true;
    }
    return length == 0;
}

static bool actual_fits(const struct known_check *check, const char *actual)
{
    return contains_words(actual, check->actual) ||
           (check->is_format_1 &&
            known_any_format_1_wording(actual, contains_words, check->actual));
}

static bool value_fits(const struct field_matcher *pin, const struct named_value *value)
{
    if (!value || value->text)
        return matcher_matches_text(pin->matcher, value ? value->text : NULL);
    return matcher_matches(pin->matcher,
                           &(struct actual_value){.is_number = true, .number = value->number});
}

// A pin that allows a missing value also fits every unrelated failure, so the failure must have one
// of the pinned values. If it has no values at all, only its kind can tell.
static bool is_identified(const struct known_check *check, const struct failure *failure)
{
    if (check->is_format_1 || check->actual)
        return true;
    for (size_t i = 0; i < check->values.count; i++) {
        if (failure_find_value(failure, check->values.items[i].key->text) &&
            known_pin_is_specific(check->values.items[i].matcher))
            return true;
    }
    return !failure->values[0].name && check->kinds.count > 0;
}

// Appends a line for each pin that the failure does not fit.
static void list_differences(const struct known_check *check, const struct failure *failure,
                             struct text *lines)
{
    const char *kind = failure_kind_names[failure->kind];
    if (check->kinds.count > 0 && !names_contain(&check->kinds, kind)) {
        text_append(lines, "  kind: known ");
        node_append_flow(lines, node_get(check->place, "kind"));
        text_format(lines, ", now %s\n", kind);
    }
    if (check->actual && !actual_fits(check, failure->actual))
        text_format(lines, "  actual: known to contain '%s'\n", check->actual);
    for (size_t i = 0; i < check->values.count; i++) {
        const struct field_matcher *pin = &check->values.items[i];
        const struct named_value *value = failure_find_value(failure, pin->key->text);
        if (value_fits(pin, value))
            continue;
        text_format(lines, "  %s: known ", pin->key->text);
        node_append_flow(lines, matcher_node(pin->matcher));
        if (value && !value->text)
            text_format(lines, ", now %.15g\n", value->number);
        else
            text_format(lines, ", now %s\n", value ? value->text : "missing");
    }
    if (lines->length == 0 && !is_identified(check, failure))
        text_append(lines, "  values: this failure has none of those that the entry pins\n");
}

static void cover_failure(struct result *result, const struct known_failure *entry,
                          const struct known_check *check, struct failure *failure, bool explains)
{
    struct text differences = {0};
    list_differences(check, failure, &differences);
    result_check_memory(result, !differences.failed);
    if (differences.length == 0) {
        failure->known = result_copy_text(result, entry->reason);
        failure->nature = result_copy_text(result, entry->nature);
        failure->link = result_copy_text(result, entry->link);
    } else if (explains && !failure->known) {
        struct text detail = {0};
        text_format(&detail, "this is not the known failure at %s:%zu\n%s%s",
                    file_shorten(entry->place->source->path), entry->place->line,
                    text_string(&differences), failure->detail);
        failure->detail = result_copy_text(result, text_string(&detail));
        text_free(&detail);
    }
    text_free(&differences);
}

// Marks the failures that fit the entry as known. With `explains`, each failure that is still not
// known gets a note on how it differs from the entry.
static void apply_entry(const struct known_failure *entry, struct result *result, bool explains)
{
    FOR_EACH(const struct known_check, check, entry->checks, entry->check_count) {
        ARRAY_FOR_EACH(struct failure, failure, &result->failures) {
            if (strcmp(failure->check, check->name) == 0)
                cover_failure(result, entry, check, failure, explains);
        }
    }
}

static size_t count_known(const struct result *result)
{
    size_t count = 0;
    for (size_t i = 0; i < result->failures.count; i++)
        count += result->failures.items[i].known != NULL;
    return count;
}

bool expected_cover(const struct known_failure *entry, struct result *result)
{
    size_t earlier = count_known(result);
    apply_entry(entry, result, true);
    return count_known(result) > earlier;
}

bool expected_entry_applies(const struct known_failure *entry, const struct target *target,
                            const char *scenario, const char *case_name)
{
    return (known_is_for_every_scenario(entry) || known_fits_case(entry, scenario, case_name)) &&
           known_fits_target(entry, target->name, target->version) &&
           known_fits_condition(entry, overrides_get(target, OVERRIDE_NAME, "")) &&
           known_fits_machine(entry, target->os, target->arch) &&
           !requirements_first_unmet(&entry->requirements, &target->capabilities);
}

void expected_cover_for_target(const struct target *target, struct result *result)
{
    ARRAY_FOR_EACH(const struct known_failure, entry, &target->known) {
        if (known_is_for_every_scenario(entry) &&
            expected_entry_applies(entry, target, KNOWN_EVERY_SCENARIO, ""))
            expected_cover(entry, result);
    }
}

// The shipped target whose known failures are those of a runtime, or NULL.
static const char *target_of(const struct semantic_runtime *runtime)
{
    static const char *const names[] = {"coreclr", "nativeaot", "mono", NULL};
    static const char *const targets[] = {"dotnet", "nativeaot", "mono", NULL};
    return runtime->name && runtime->version ? targets[text_index_in(runtime->name, names)] : NULL;
}

bool expected_cover_for_runtime(const struct definitions *definitions,
                                const struct semantic_runtime *runtime, struct result *result,
                                struct error *error)
{
    if (result->failures.count == 0 || !target_of(runtime))
        return true;
    struct target target;
    bool loaded = target_load(&target, definitions, target_of(runtime), error) &&
                  target_identify_as(&target, runtime->name, runtime->version, error);
    target.os = runtime->os;
    target.arch = runtime->arch;
    if (loaded)
        expected_cover_for_target(&target, result);
    target_free(&target);
    return loaded;
}

bool expected_to_fail(const struct target *target, const char *scenario, const char *case_name)
{
    struct known_cursor cursor = known_of_scenario(&target->known, scenario);
    for (const struct known_failure *entry; (entry = known_next(&cursor));) {
        if (!known_is_for_every_scenario(entry) &&
            expected_entry_applies(entry, target, scenario, case_name))
            return true;
    }
    return false;
}

bool expected_to_crash_at_times(const struct target *target, const char *scenario,
                                const char *case_name)
{
    struct known_cursor cursor = known_of_scenario(&target->known, scenario);
    for (const struct known_failure *entry; (entry = known_next(&cursor));) {
        for (size_t j = 0; j < entry->check_count; j++) {
            if (entry->checks[j].is_intermittent &&
                names_contain(&entry->checks[j].kinds, failure_kind_names[FAILURE_CRASH]) &&
                expected_entry_applies(entry, target, scenario, case_name))
                return true;
        }
    }
    return false;
}

// Whether the case has this check only on targets with other capabilities.
static bool is_left_out(const struct scenario_case *test_case, const char *check,
                        const struct names *capabilities)
{
    size_t count = 0, left_out = 0;
    for (size_t i = 0; i < test_case->step_count; i++) {
        const struct step *step = &test_case->steps[i];
        bool is_named = strcmp(step_name(step), check) == 0;
        count += is_named;
        left_out += is_named && requirements_first_unmet(&step->requirements, capabilities);
    }
    for (size_t i = 0; i < test_case->expectation_count; i++) {
        const struct expectation *expectation = &test_case->expectations[i];
        bool is_named = strcmp(expectation->name, check) == 0;
        count += is_named;
        left_out += is_named && requirements_first_unmet(&expectation->requirements, capabilities);
    }
    return count > 0 && left_out == count;
}

// A check that fails in another way may hide the entry's defect, so only one that passed is stale.
static void list_stale(const struct known_failure *entry, const struct target *target,
                       const struct scenario_case *test_case, struct result *result,
                       stale_array *stale)
{
    FOR_EACH(const struct known_check, check, entry->checks, entry->check_count) {
        bool has_failed = false;
        ARRAY_FOR_EACH(const struct failure, failure, &result->failures)
            has_failed |= strcmp(failure->check, check->name) == 0;
        if (has_failed || check->is_intermittent ||
            is_left_out(test_case, check->name, &target->capabilities))
            continue;
        struct stale missed = {
            result_copy_text(result, check->name), result_copy_text(result, entry->reason),
            result_copy_text(result, file_shorten(entry->place->source->path)), entry->place->line};
        result_check_memory(result, ARRAY_PUSH(stale, missed));
    }
}

void expected_apply(const struct target *target, const char *scenario,
                    const struct scenario_case *test_case, struct row *row)
{
    struct result *result = &row->result;
    row->expected = result->outcome == OUTCOME_UNSUPPORTED;
    if (result->outcome != OUTCOME_PASS && result->outcome != OUTCOME_FAIL)
        return;
    stale_array stale = {0};
    string_array intermittent = {0};
    struct known_cursor cursor = known_of_scenario(&target->known, scenario);
    for (const struct known_failure *entry; (entry = known_next(&cursor));) {
        if (!expected_entry_applies(entry, target, scenario, test_case->name))
            continue;
        apply_entry(entry, result, false);
        // An entry for the plain target does not promise that its defect shows under a condition.
        if (!target->plain ||
            !expected_entry_applies(entry, target->plain, scenario, test_case->name))
            list_stale(entry, target, test_case, result, &stale);
        FOR_EACH(const struct known_check, check, entry->checks, entry->check_count) {
            if (check->is_intermittent)
                result_check_memory(
                    result,
                    selection_add_once(&intermittent, result_copy_text(result, check->name)));
        }
    }
    cursor = known_of_scenario(&target->known, scenario);
    for (const struct known_failure *entry; (entry = known_next(&cursor));) {
        if (expected_entry_applies(entry, target, scenario, test_case->name))
            apply_entry(entry, result, true);
    }
    if (result_check_memory(result, arena_on_free(&result->arena, free, intermittent.items)))
        row->intermittent = (struct names){intermittent.items, intermittent.count};
    // A reason says that another check was inconclusive, and then so is the case.
    bool is_covered = !result->reason && count_known(result) == result->failures.count;
    // After another failure, such as a crash, a listed check may simply not have run.
    if (is_covered && stale.count > 0) {
        row->stale =
            arena_copy_item(&result->arena, stale.items, stale.count * sizeof *stale.items);
        row->stale_count = result_check_memory(result, row->stale != NULL) ? stale.count : 0;
    }
    row->expected = is_covered && stale.count == 0;
    free(stale.items);
}
