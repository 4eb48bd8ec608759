#include "manifest/changes.h"

#include "catalogue/layout.h"
#include "platform/libc.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_CHANGES = 100000
};

struct comparison {
    struct manifest_changes *changes;
    const struct manifest *before;
    const struct manifest *after;
    struct manifest_change location; // where the next change is reported
    struct map new_names;            // of the provider being compared: an event's name, to its id
    struct enum_comparisons enums;
    bool failed;
};

PRINTF_LIKE(4)
static void report(struct comparison *comparison, enum manifest_effect effect, const char *kind,
                   const char *format, ...)
{
    struct manifest_changes *changes = comparison->changes;
    if (changes->list.count > MOST_CHANGES)
        return;
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    struct manifest_change change = comparison->location;
    change.effect = effect;
    change.kind = kind;
    change.message = arena_copy(&changes->arena, message, strlen(message));
    changes->counts[effect]++;
    comparison->failed |= !change.message || !ARRAY_PUSH(&changes->list, change);
}

static void set_location(struct comparison *comparison, const struct manifest *manifest,
                         const struct manifest_event *event, unsigned long line)
{
    comparison->location.path = manifest->path;
    comparison->location.event = event;
    comparison->location.line = line;
}

static void report_layout_change(void *context, const char *kind, const char *message)
{
    bool is_addition = strcmp(kind, "value-added") == 0;
    report(context, is_addition ? MANIFEST_COMPATIBLE : MANIFEST_BREAKING, kind, "%s", message);
}

// The first event with this id and at least this version, or NULL.
static const struct manifest_event *find_event(const struct manifest_provider *provider,
                                               uint32_t id, uint32_t least_version)
{
    size_t low = 0;
    size_t high = provider ? provider->events.count : 0;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        const struct manifest_event *event = &provider->events.items[middle];
        if (event->id != id ? event->id < id : event->version < least_version)
            low = middle + 1;
        else
            high = middle;
    }
    bool found = provider && low < provider->events.count && provider->events.items[low].id == id;
    return found ? &provider->events.items[low] : NULL;
}

static const struct manifest_event *find_same_version(const struct manifest_provider *provider,
                                                      const struct manifest_event *event)
{
    const struct manifest_event *found = find_event(provider, event->id, event->version);
    return found && found->version == event->version ? found : NULL;
}

// The position of the field with that name, from 1, or 0.
static size_t number_of(const struct manifest_event *event, const char *label)
{
    for (size_t i = 0; event && i < event->payload.member_count; i++) {
        if (strcasecmp(event->payload.members[i].name, label) == 0)
            return i + 1;
    }
    return 0;
}

// Labels are often shortened, so one is judged only if it is a field's name, or was one.
static bool is_wrong_field(const struct manifest_insertion *insertion,
                           const struct manifest_event *event, const struct manifest_event *old)
{
    if (insertion->number == 0 || insertion->number > event->payload.member_count)
        return true;
    const char *name = event->payload.members[insertion->number - 1].name;
    return strcasecmp(name, insertion->label) != 0 &&
           (number_of(event, insertion->label) || number_of(old, insertion->label));
}

static bool was_wrong_field(const struct manifest_insertion *insertion,
                            const struct manifest_event *old)
{
    const struct manifest_insertion *other = !old                       ? NULL
                                             : insertion->is_in_message ? old->in_message
                                                                        : old->in_template;
    for (; other; other = other->next) {
        if (other->number == insertion->number && strcmp(other->label, insertion->label) == 0)
            return is_wrong_field(other, old, NULL);
    }
    return false;
}

static void check_insertions(struct comparison *comparison, const struct manifest_insertion *first,
                             const struct manifest_event *event, const struct manifest_event *old)
{
    for (const struct manifest_insertion *insertion = first; insertion;
         insertion = insertion->next) {
        if (!is_wrong_field(insertion, event, old))
            continue;
        bool exists = insertion->number > 0 && insertion->number <= event->payload.member_count;
        set_location(comparison, comparison->after, event, insertion->line);
        report(comparison,
               was_wrong_field(insertion, old) ? MANIFEST_ALREADY_WRONG : MANIFEST_BREAKING,
               "wrong-insertion", "its %s has %s%s%%%" PRIu32 ", which is %s%s",
               insertion->is_in_message ? "message" : "UserData", insertion->label,
               *insertion->label ? "=" : "", insertion->number, exists ? "the field " : "no field",
               exists ? event->payload.members[insertion->number - 1].name : "");
    }
}

static bool is_same_value(const struct manifest_value *value, const struct manifest_value *old)
{
    if (value->has_number && old->has_number)
        return value->number == old->number;
    return strcmp(value->name, old->name) == 0;
}

static void compare_values(struct comparison *comparison, const char *kind,
                           const struct manifest_value *value, const struct manifest_value *old)
{
    if (is_same_value(value, old))
        return;
    char numbers[2][32] = {"", ""};
    if (old->has_number)
        snprintf(numbers[0], sizeof numbers[0], " (%" PRIu64 ")", old->number);
    if (value->has_number)
        snprintf(numbers[1], sizeof numbers[1], " (%" PRIu64 ")", value->number);
    report(comparison, MANIFEST_BREAKING, kind, "its %.*s was %s%s and is now %s%s",
           (int)strcspn(kind, "-"), kind, old->name, numbers[0], value->name, numbers[1]);
}

// A symbol is not in the trace, so a new one alone does no harm. The id has gone to another event
// if anything else about it changed too, or the old name now has another id.
static bool is_other_event(const struct comparison *comparison, const struct manifest_event *event,
                           const struct manifest_event *old)
{
    if (strcmp(event->name, old->name) == 0)
        return false;
    const size_t *id = map_find(&comparison->new_names, old->name, strlen(old->name));
    if (id && *id != old->id)
        return true;
    return !is_same_value(&event->opcode, &old->opcode) ||
           !is_same_value(&event->task, &old->task) ||
           (event->version == old->version &&
            nettrace_layout_compare(&old->payload, &event->payload, NULL, NULL, NULL) > 0);
}

static void compare_same_version(struct comparison *comparison, const struct manifest_event *event,
                                 const struct manifest_event *old)
{
    if (strcmp(event->name, old->name) != 0)
        report(comparison, MANIFEST_COMPATIBLE, "event-renamed", "it was called %s", old->symbol);
    compare_values(comparison, "level-changed", &event->level, &old->level);
    if (event->keywords != old->keywords)
        report(comparison, MANIFEST_BREAKING, "keywords-changed",
               "its keywords were 0x%" PRIx64 " and are now 0x%" PRIx64, old->keywords,
               event->keywords);
    compare_values(comparison, "opcode-changed", &event->opcode, &old->opcode);
    compare_values(comparison, "task-changed", &event->task, &old->task);
    compare_values(comparison, "channel-changed", &event->channel, &old->channel);
    if (comparison->changes->list.count <= MOST_CHANGES)
        nettrace_layout_compare(&old->payload, &event->payload, report_layout_change, comparison,
                                &comparison->enums);
}

static void check_new_event(struct comparison *comparison, const struct manifest_provider *provider,
                            const struct manifest_provider *old_provider,
                            const struct manifest_event *event)
{
    const struct manifest_event *first = find_same_version(provider, event);
    const struct manifest_event *old = find_same_version(old_provider, event);
    const struct manifest_event *old_with_id = old ? old : find_event(old_provider, event->id, 0);
    set_location(comparison, comparison->after, event, event->line);
    if (first && first != event) {
        bool was_duplicate = old &&
                             old + 1 < old_provider->events.items + old_provider->events.count &&
                             old[1].id == old->id && old[1].version == old->version;
        report(comparison, was_duplicate ? MANIFEST_ALREADY_WRONG : MANIFEST_BREAKING, "id-reused",
               "%s on line %lu has the same id and version", first->symbol, first->line);
    } else if (old_with_id && is_other_event(comparison, event, old_with_id)) {
        report(comparison, MANIFEST_BREAKING, "id-reused", "this id belonged to %s",
               old_with_id->symbol);
    } else if (old) {
        compare_same_version(comparison, event, old);
    } else if (old_provider) {
        report(comparison, MANIFEST_COMPATIBLE, old_with_id ? "version-added" : "event-added",
               "this %s is new", old_with_id ? "version" : "event");
    }
    check_insertions(comparison, event->in_template, event, old);
    check_insertions(comparison, event->in_message, event, old);
}

static void check_old_event(struct comparison *comparison, const struct manifest_provider *provider,
                            const struct manifest_event *old)
{
    const struct manifest_event *later = find_event(provider, old->id, old->version);
    const size_t *id = map_find(&comparison->new_names, old->name, strlen(old->name));
    set_location(comparison, comparison->before, old, old->line);
    if (later && later->version == old->version)
        return;
    if (id && *id != old->id)
        report(comparison, MANIFEST_BREAKING, "id-changed", "it now has the id %zu", *id);
    else if (later && id)
        report(comparison, MANIFEST_COMPATIBLE, "version-replaced",
               "version %" PRIu32 " takes its place", later->version);
    else
        report(comparison, MANIFEST_BREAKING, "event-removed", "it was removed");
}

static void compare_keywords(struct comparison *comparison,
                             const struct manifest_provider *provider,
                             const struct manifest_provider *old_provider)
{
    ARRAY_FOR_EACH(const struct manifest_keyword, old, &old_provider->keywords) {
        const size_t *index = map_find(&provider->keyword_indexes, old->name, strlen(old->name));
        const struct manifest_keyword *keyword = index ? &provider->keywords.items[*index] : NULL;
        if (!keyword || keyword->mask == old->mask)
            continue;
        set_location(comparison, comparison->after, NULL, keyword->line);
        report(comparison, MANIFEST_BREAKING, "keyword-changed",
               "the keyword %s was 0x%" PRIx64 " and is now 0x%" PRIx64, old->name, old->mask,
               keyword->mask);
    }
}

static void compare_providers(struct comparison *comparison,
                              const struct manifest_provider *provider,
                              const struct manifest_provider *old)
{
    comparison->location.provider = provider->name;
    set_location(comparison, comparison->after, NULL, provider->line);
    if (!old)
        report(comparison, MANIFEST_COMPATIBLE, "provider-added", "this provider is new");
    else if (strcasecmp(provider->guid, old->guid) != 0)
        report(comparison, MANIFEST_BREAKING, "guid-changed", "its GUID was %s and is now %s",
               old->guid, provider->guid);
    if (old)
        compare_keywords(comparison, provider, old);
    ARRAY_FOR_EACH(const struct manifest_event, event, &provider->events)
        comparison->failed |=
            !map_insert(&comparison->new_names, event->name, strlen(event->name), event->id);
    for (size_t i = 0; i < provider->events.count; i++)
        check_new_event(comparison, provider, old, &provider->events.items[i]);
    for (size_t i = 0; old && i < old->events.count; i++)
        check_old_event(comparison, provider, &old->events.items[i]);
    map_free(&comparison->new_names);
}

static const struct manifest_provider *find_provider(const struct manifest *manifest,
                                                     const char *name)
{
    for (size_t i = 0; i < manifest->providers.count; i++) {
        if (strcasecmp(manifest->providers.items[i].name, name) == 0)
            return &manifest->providers.items[i];
    }
    return NULL;
}

bool manifest_compare(struct manifest_changes *changes, const struct manifest *before,
                      const struct manifest *after, struct error *error)
{
    struct comparison comparison = {.changes = changes, .before = before, .after = after};
    ARRAY_FOR_EACH(const struct manifest_provider, provider, &after->providers)
        compare_providers(&comparison, provider, find_provider(before, provider->name));
    ARRAY_FOR_EACH(const struct manifest_provider, old, &before->providers) {
        comparison.location.provider = old->name;
        set_location(&comparison, before, NULL, old->line);
        if (!find_provider(after, old->name))
            report(&comparison, MANIFEST_BREAKING, "provider-removed", "it was removed");
    }
    comparison.failed |= comparison.enums.failed;
    enum_comparisons_free(&comparison.enums);
    if (changes->list.count > MOST_CHANGES)
        return FAIL(error, "the manifests differ in more than %d ways", MOST_CHANGES);
    return !comparison.failed || FAIL_MEMORY(error);
}

void manifest_changes_free(struct manifest_changes *changes)
{
    free(changes->list.items);
    arena_free(&changes->arena);
    *changes = (struct manifest_changes){0};
}
