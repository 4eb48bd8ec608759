#include "target/overrides.h"

#include "platform/wildcard.h"

#include <string.h>

static const char *key_after(const struct record_entry *entry, const char *prefix)
{
    return text_starts_with(entry->key, prefix) ? entry->key + strlen(prefix) : NULL;
}

void overrides_set(struct record *overrides, const char *prefix, const char *key, const char *value)
{
    record_set(overrides, arena_format(&overrides->arena, "%s%s", prefix, key), value);
}

static bool chooses_program(const struct record *overrides)
{
    return record_get(overrides, OVERRIDE_PROGRAM) || record_get(overrides, OVERRIDE_COMMAND "0");
}

bool overrides_conflict(const struct record *left, const struct record *right)
{
    ARRAY_FOR_EACH(const struct record_entry, entry, &right->entries) {
        const char *other = record_get(left, entry->key);
        if (other && strcmp(entry->key, OVERRIDE_NAME) != 0 && strcmp(other, entry->value) != 0)
            return true;
    }
    return chooses_program(left) && chooses_program(right);
}

// The overrides' words under `prefix`, and then those of `rest`.
static bool join_words(struct target *target, const char *prefix, struct names rest,
                       struct names *words)
{
    const struct record *overrides = target->overrides;
    *words = (struct names){
        arena_allocate(&target->arena, overrides->entries.count + rest.count, sizeof(char *)), 0};
    if (!words->items)
        return false;
    ARRAY_FOR_EACH(const struct record_entry, entry, &overrides->entries) {
        if (key_after(entry, prefix))
            words->items[words->count++] = entry->value;
    }
    for (size_t i = 0; i < rest.count; i++)
        words->items[words->count++] = rest.items[i];
    return true;
}

static bool change_command(struct target *target)
{
    bool is_replaced = record_get(target->overrides, OVERRIDE_COMMAND "0");
    if (!join_words(target, OVERRIDE_LAUNCHER, target->launcher, &target->launcher) ||
        !join_words(target, OVERRIDE_COMMAND, is_replaced ? (struct names){0} : target->command,
                    &target->command))
        return false;
    const char **last = &target->command.items[target->command.count - 1];
    *last = overrides_get(target, OVERRIDE_PROGRAM, *last);
    return true;
}

static bool add_capabilities(struct target *target, const char *prefix, bool are_removed)
{
    ARRAY_FOR_EACH(const struct record_entry, entry, &target->overrides->entries) {
        struct capability_entry capability = {key_after(entry, prefix), .is_removed = are_removed};
        if (capability.name && !ARRAY_PUSH(&target->declared, capability))
            return false;
    }
    return true;
}

bool overrides_apply(struct target *derived, const struct target *plain,
                     const struct record *overrides, struct error *error)
{
    *derived = *plain;
    derived->plain = plain;
    derived->overrides = overrides;
    derived->runtime = derived->hint = NULL;
    // These are all that it owns: the known failures stay the plain target's.
    memset(&derived->needs, 0, sizeof derived->needs);
    derived->environment = (struct record){0};
    derived->declared = (capability_list){0};
    derived->arena = (struct arena){0};

    record_merge(&derived->environment, "", &plain->environment);
    ARRAY_FOR_EACH(const struct record_entry, entry, &overrides->entries) {
        if (key_after(entry, OVERRIDE_ENV))
            record_set(&derived->environment, key_after(entry, OVERRIDE_ENV), entry->value);
    }
    bool copied = !derived->environment.failed && change_command(derived);
    for (size_t i = 0; copied && i < plain->declared.count; i++)
        copied = ARRAY_PUSH(&derived->declared, plain->declared.items[i]);
    copied = copied && add_capabilities(derived, OVERRIDE_WITH, false) &&
             add_capabilities(derived, OVERRIDE_WITHOUT, true);
    return copied || FAIL_MEMORY(error);
}

void overrides_ask_for_proof(struct target *derived)
{
    const char *keys = "";
    ARRAY_FOR_EACH(const struct record_entry, entry, &derived->overrides->entries) {
        if (keys && key_after(entry, OVERRIDE_PROOF))
            keys = arena_format(&derived->arena, "%s%s%s", keys, *keys ? "," : "",
                                key_after(entry, OVERRIDE_PROOF));
    }
    record_set(&derived->environment, "EPCONFORM_FACTS", keys);
}

bool overrides_check_proof(const struct record *overrides, const struct record *hello,
                           const char *prefix, bool is_whole, struct error *error)
{
    ARRAY_FOR_EACH(const struct record_entry, entry, &overrides->entries) {
        const char *key = key_after(entry, OVERRIDE_PROOF);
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

const char *overrides_get(const struct target *target, const char *key, const char *otherwise)
{
    const char *value = target->overrides ? record_get(target->overrides, key) : NULL;
    return value ? value : otherwise;
}
