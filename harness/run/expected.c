#include "run/expected.h"

#include "base/suggest.h"
#include "target/overlay.h"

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
        if (!(scenario ? check_cases(entry, scenario, error) : check_scenario(entry, suite, error)))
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

static bool actual_fits(const struct known_check *check, const char *actual)
{
    return holds_part(actual, check->actual) ||
           (check->is_format_1 && known_any_format_1_wording(actual, holds_part, check->actual));
}

static bool value_fits(const struct condition *pin, const struct named_value *value)
{
    if (!value || value->text)
        return matcher_matches_text(pin->matcher, value ? value->text : NULL);
    return matcher_matches(pin->matcher,
                           &(struct actual_value){.is_number = true, .number = value->number});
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
        const struct condition *pin = &check->values.items[i];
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

// Marks the failures that fit the entry as known. A check that fails in another way may hide the
// entry's defect, so only one that passed makes the entry stale. Without `stale`, it instead says
// in each failure that is still not known how it differs from the entry.
static void apply_entry(const struct known_failure *entry, struct result *result,
                        stale_array *stale)
{
    for (size_t i = 0; i < entry->check_count; i++) {
        const struct known_check *check = &entry->checks[i];
        bool has_failed = false;
        for (size_t j = 0; j < result->failures.count; j++) {
            struct failure *failure = &result->failures.items[j];
            if (strcmp(failure->check, check->name) != 0)
                continue;
            has_failed = true;
            cover_failure(result, entry, check, failure, !stale);
        }
        if (has_failed || check->is_intermittent || !stale)
            continue;
        struct stale missed = {
            result_copy_text(result, check->name), result_copy_text(result, entry->reason),
            result_copy_text(result, file_shorten(entry->place->source->path)), entry->place->line};
        result_check_memory(result, ARRAY_PUSH(stale, missed));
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
    apply_entry(entry, result, NULL);
    return count_known(result) > earlier;
}

bool expected_entry_applies(const struct known_failure *entry, const struct target *target,
                            const char *scenario, const char *case_name)
{
    return (known_is_for_every_scenario(entry) || known_fits_case(entry, scenario, case_name)) &&
           known_fits_target(entry, target->name, target->version) &&
           known_fits_condition(entry, overlay_get(target, OVERLAY_NAME, "")) &&
           known_fits_machine(entry, target->os, target->arch) &&
           !requirements_first_unmet(&entry->requirements, &target->capabilities);
}

bool expected_to_fail(const struct target *target, const char *scenario, const char *case_name)
{
    for (size_t i = 0; i < target->known.count; i++) {
        const struct known_failure *entry = &target->known.items[i];
        if (!known_is_for_every_scenario(entry) &&
            expected_entry_applies(entry, target, scenario, case_name))
            return true;
    }
    return false;
}

bool expected_to_crash_at_times(const struct target *target, const char *scenario,
                                const char *case_name)
{
    for (size_t i = 0; i < target->known.count; i++) {
        const struct known_failure *entry = &target->known.items[i];
        for (size_t j = 0; j < entry->check_count; j++) {
            if (entry->checks[j].is_intermittent &&
                names_contain(&entry->checks[j].kinds, failure_kind_names[FAILURE_CRASH]) &&
                expected_entry_applies(entry, target, scenario, case_name))
                return true;
        }
    }
    return false;
}

static void apply_entries(const struct target *target, const char *scenario, const char *case_name,
                          struct result *result, stale_array *stale)
{
    for (size_t i = 0; i < target->known.count; i++) {
        const struct known_failure *entry = &target->known.items[i];
        if (!expected_entry_applies(entry, target, scenario, case_name))
            continue;
        // An entry for the plain target does not promise that its defect shows under a condition.
        stale_array ignored = {0};
        bool is_plain =
            target->plain && expected_entry_applies(entry, target->plain, scenario, case_name);
        apply_entry(entry, result, stale && is_plain ? &ignored : stale);
        free(ignored.items);
    }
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

static void drop_left_out(stale_array *stale, const struct scenario_case *test_case,
                          const struct target *target)
{
    size_t kept = 0;
    for (size_t i = 0; i < stale->count; i++) {
        if (!is_left_out(test_case, stale->items[i].check, &target->capabilities))
            stale->items[kept++] = stale->items[i];
    }
    stale->count = kept;
}

static void list_intermittent(const struct target *target, const char *scenario,
                              const char *case_name, struct row *row)
{
    string_array names = {0};
    for (size_t i = 0; i < target->known.count; i++) {
        const struct known_failure *entry = &target->known.items[i];
        for (size_t j = 0; j < entry->check_count; j++) {
            if (!entry->checks[j].is_intermittent ||
                !expected_entry_applies(entry, target, scenario, case_name))
                continue;
            if (names_contain(&(struct names){names.items, names.count}, entry->checks[j].name))
                continue;
            const char *name = result_copy_text(&row->result, entry->checks[j].name);
            result_check_memory(&row->result, ARRAY_PUSH(&names, name));
        }
    }
    const char **items =
        arena_copy_item(&row->result.arena, names.items, names.count * sizeof *items);
    if (result_check_memory(&row->result, items != NULL))
        row->intermittent = (struct names){items, names.count};
    free(names.items);
}

void expected_apply(const struct target *target, const char *scenario,
                    const struct scenario_case *test_case, struct row *row)
{
    struct result *result = &row->result;
    row->expected = result->outcome == OUTCOME_UNSUPPORTED;
    if (result->outcome != OUTCOME_PASS && result->outcome != OUTCOME_FAIL)
        return;
    list_intermittent(target, scenario, test_case->name, row);
    stale_array stale = {0};
    apply_entries(target, scenario, test_case->name, result, &stale);
    apply_entries(target, scenario, test_case->name, result, NULL);
    drop_left_out(&stale, test_case, target);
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
