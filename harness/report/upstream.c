#include "report/upstream.h"

#include "base/file.h"
#include "run/expected.h"

#include <stdlib.h>
#include <string.h>

// Read at the first failure that needs it, and kept for every later report.
static struct {
    bool was_tried;
    struct definitions definitions;
    known_failures coreclr, others;
} shipped;

static bool load_runtime(const char *name, known_failures *entries, struct error *error)
{
    struct definitions *definitions = &shipped.definitions;
    const char *folder =
        arena_format(&definitions->arena, "%s/runtimes/%s", definitions->home.data, name);
    if (!folder)
        return FAIL_MEMORY(error);
    string_array paths = {0};
    bool loaded = file_list(folder, ".yaml", &definitions->arena, &paths, error);
    for (size_t i = 0; loaded && i < paths.count; i++) {
        if (text_starts_with(paths.items[i] + strlen(folder) + 1, "known-"))
            loaded = known_load(definitions, paths.items[i], &definitions->arena, entries, error);
    }
    free(paths.items);
    return loaded;
}

static void load_once(void)
{
    struct error ignored;
    if (shipped.was_tried)
        return;
    shipped.was_tried = true;
    if (!definitions_load(&shipped.definitions, &ignored) ||
        !load_runtime("dotnet", &shipped.coreclr, &ignored) ||
        !load_runtime("nativeaot", &shipped.others, &ignored) ||
        !load_runtime("mono", &shipped.others, &ignored)) {
        known_free(&shipped.coreclr);
        known_free(&shipped.others);
    }
}

static bool has_reason(const known_failures *entries, const char *reason)
{
    ARRAY_FOR_EACH(const struct known_failure, entry, entries) {
        if (reason && strcmp(entry->reason, reason) == 0)
            return true;
    }
    return false;
}

// A defect that CoreCLR has since fixed is one to fix in a port too.
static bool holds_on_newest(const struct known_failure *entry, const struct row *row)
{
    return (known_is_for_every_scenario(entry) ||
            known_fits_case(entry, row->scenario->id, row->name)) &&
           known_fits_target(entry, "dotnet", "999.0.0") &&
           known_fits_condition(entry, row->condition) &&
           known_fits_machine(entry, row->target->os, row->target->arch) &&
           !requirements_first_unmet(&entry->requirements, &row->target->capabilities);
}

static bool newest_coreclr_has(const struct row *row, struct failure failure)
{
    failure.known = NULL;
    struct result trial = {.failures = {.items = &failure, .count = 1}};
    bool is_covered = false;
    ARRAY_FOR_EACH(const struct known_failure, entry, &shipped.coreclr)
        is_covered = is_covered || (holds_on_newest(entry, row) && expected_cover(entry, &trial));
    arena_free(&trial.arena);
    return is_covered;
}

bool upstream_explains(const struct row *row)
{
    load_once();
    ARRAY_FOR_EACH(const struct failure, failure, &row->result.failures) {
        if (!has_reason(&shipped.coreclr, failure->known) &&
            !has_reason(&shipped.others, failure->known) && !newest_coreclr_has(row, *failure))
            return false;
    }
    return row->result.failures.count > 0;
}
