#include "target/overlay.h"

#include "platform/wildcard.h"

#include <string.h>

static const char *key_after(const struct record_entry *entry, const char *prefix)
{
    return text_starts_with(entry->key, prefix) ? entry->key + strlen(prefix) : NULL;
}

void overlay_set(struct record *overlay, const char *prefix, const char *key, const char *value)
{
    record_set(overlay, arena_format(&overlay->arena, "%s%s", prefix, key), value);
}

static bool chooses_program(const struct record *overlay)
{
    return record_get(overlay, OVERLAY_PROGRAM) || record_get(overlay, OVERLAY_COMMAND "0");
}

bool overlay_conflicts(const struct record *left, const struct record *right)
{
    ARRAY_FOR_EACH(const struct record_entry, entry, &right->entries) {
        const char *other = record_get(left, entry->key);
        if (other && strcmp(entry->key, OVERLAY_NAME) != 0 && strcmp(other, entry->value) != 0)
            return true;
    }
    return chooses_program(left) && chooses_program(right);
}

// The overlay's words under `prefix`, and then those of `rest`.
static bool join_words(struct target *target, const char *prefix, struct names rest,
                       struct names *words)
{
    const struct record *overlay = target->overlay;
    *words = (struct names){
        arena_allocate(&target->arena, overlay->entries.count + rest.count, sizeof(char *)), 0};
    if (!words->items)
        return false;
    ARRAY_FOR_EACH(const struct record_entry, entry, &overlay->entries) {
        if (key_after(entry, prefix))
            words->items[words->count++] = entry->value;
    }
    for (size_t i = 0; i < rest.count; i++)
        words->items[words->count++] = rest.items[i];
    return true;
}

static bool change_command(struct target *target)
{
    bool is_replaced = record_get(target->overlay, OVERLAY_COMMAND "0");
    if (!join_words(target, OVERLAY_LAUNCHER, target->launcher, &target->launcher) ||
        !join_words(target, OVERLAY_COMMAND, is_replaced ? (struct names){0} : target->command,
                    &target->command))
        return false;
    const char **last = &target->command.items[target->command.count - 1];
    *last = overlay_get(target, OVERLAY_PROGRAM, *last);
    return true;
}

static bool add_capabilities(struct target *target, const char *prefix, bool are_removed)
{
    ARRAY_FOR_EACH(const struct record_entry, entry, &target->overlay->entries) {
        struct capability_entry capability = {key_after(entry, prefix), .is_removed = are_removed};
        if (capability.name && !ARRAY_PUSH(&target->declared, capability))
            return false;
    }
    return true;
}

bool overlay_apply(struct target *derived, const struct target *plain, const struct record *overlay,
                   struct error *error)
{
    *derived = *plain;
    derived->plain = plain;
    derived->overlay = overlay;
    derived->runtime = derived->hint = NULL;
    // These are all that it owns: the known failures stay the plain target's.
    memset(&derived->needs, 0, sizeof derived->needs);
    derived->environment = (struct record){0};
    derived->declared = (capability_list){0};
    derived->arena = (struct arena){0};

    record_merge(&derived->environment, "", &plain->environment);
    ARRAY_FOR_EACH(const struct record_entry, entry, &overlay->entries) {
        if (key_after(entry, OVERLAY_ENV))
            record_set(&derived->environment, key_after(entry, OVERLAY_ENV), entry->value);
    }
    bool copied = !derived->environment.failed && change_command(derived);
    for (size_t i = 0; copied && i < plain->declared.count; i++)
        copied = ARRAY_PUSH(&derived->declared, plain->declared.items[i]);
    copied = copied && add_capabilities(derived, OVERLAY_WITH, false) &&
             add_capabilities(derived, OVERLAY_WITHOUT, true);
    return copied || FAIL_MEMORY(error);
}

void overlay_ask_for_proof(struct target *derived)
{
    const char *keys = "";
    ARRAY_FOR_EACH(const struct record_entry, entry, &derived->overlay->entries) {
        if (keys && key_after(entry, OVERLAY_PROOF))
            keys = arena_format(&derived->arena, "%s%s%s", keys, *keys ? "," : "",
                                key_after(entry, OVERLAY_PROOF));
    }
    record_set(&derived->environment, "EPCONFORM_FACTS", keys);
}

bool overlay_check_proof(const struct record *overlay, const struct record *hello,
                         const char *prefix, bool is_whole, struct error *error)
{
    ARRAY_FOR_EACH(const struct record_entry, entry, &overlay->entries) {
        const char *key = key_after(entry, OVERLAY_PROOF);
        if (!key)
            continue;
        char whole[NAME_LENGTH_LIMIT];
        snprintf(whole, sizeof whole, "%s%s", prefix, key);
        const char *value = record_get(hello, whole);
        if (!value && is_whole)
            return FAIL(error, "expected %s=%s in the hello line, which has no such key", key,
                        entry->value);
        if (value && !wildcard_matches(entry->value, value))
            return FAIL(error, "expected %s=%s in the hello line, actual %s=%s", key, entry->value,
                        key, value);
    }
    return true;
}

const char *overlay_get(const struct target *target, const char *key, const char *otherwise)
{
    const char *value = target->overlay ? record_get(target->overlay, key) : NULL;
    return value ? value : otherwise;
}
