#include "compare/pairing.h"

#include <string.h>

typedef bool match_rule(const struct document_target *left, const struct document_target *right);

static bool same_name(const struct document_target *left, const struct document_target *right)
{
    return strcmp(left->name, right->name) == 0;
}

static bool same_runtime(const struct document_target *left, const struct document_target *right)
{
    return *left->runtime && strcmp(left->runtime, right->runtime) == 0 &&
           strcmp(left->os, right->os) == 0 && strcmp(left->arch, right->arch) == 0;
}

static bool any_two(const struct document_target *left, const struct document_target *right)
{
    return left && right;
}

static bool is_paired(const target_pairs *pairs, const struct document_target *new)
{
    for (size_t i = 0; i < pairs->count; i++) {
        if (pairs->items[i].new == new)
            return true;
    }
    return false;
}

// The only unpaired new target that matches `old`, provided that no other unpaired old target
// matches it too.
static const struct document_target *find_partner(const target_pairs *pairs,
                                                  const struct document *new,
                                                  const struct document_target *old,
                                                  match_rule *match)
{
    const struct document_target *partner = NULL;
    size_t found = 0;
    for (size_t i = 0; i < new->target_count; i++) {
        if (match(old, &new->targets[i]) && !is_paired(pairs, &new->targets[i]) && found++ == 0)
            partner = &new->targets[i];
    }
    for (size_t i = 0; partner && i < pairs->count; i++) {
        const struct target_pair *other = &pairs->items[i];
        found += !other->new && other->old != old &&match(other->old, partner);
    }
    return found == 1 ? partner : NULL;
}

// Either name may itself hold an equals sign.
static bool pair_as_given(target_pairs *pairs, const struct document *new, const char *given,
                          struct error *error)
{
    ARRAY_FOR_EACH(struct target_pair, pair, pairs) {
        size_t length = strlen(pair->old->name);
        if (pair->new || !text_starts_with(given, pair->old->name) || given[length] != '=')
            continue;
        for (size_t j = 0; j < new->target_count; j++) {
            if (strcmp(given + length + 1, new->targets[j].name) == 0 &&
                !is_paired(pairs, &new->targets[j])) {
                pair->new = &new->targets[j];
                return true;
            }
        }
    }
    return FAIL(error,
                "--pair takes OLD=NEW, a target of each run that has no partner yet, not '%s'",
                given);
}

bool pairing_make(target_pairs *pairs, const struct document *old, const struct document *new,
                  const string_array *given, struct error *error)
{
    static match_rule *const rounds[] = {same_name, same_runtime, any_two};
    for (size_t i = 0; i < old->target_count; i++) {
        if (!ARRAY_PUSH(pairs, (struct target_pair){.old = &old->targets[i]}))
            return FAIL_MEMORY(error);
    }
    for (size_t i = 0; given && i < given->count; i++) {
        if (!pair_as_given(pairs, new, given->items[i], error))
            return false;
    }
    const struct document_target *unpaired = NULL;
    for (size_t round = 0; round < COUNT_OF(rounds); round++) {
        unpaired = NULL;
        ARRAY_FOR_EACH(struct target_pair, pair, pairs) {
            pair->new = pair->new ? pair->new : find_partner(pairs, new, pair->old, rounds[round]);
            unpaired = unpaired || pair->new ? unpaired : pair->old;
        }
    }
    FOR_EACH(const struct document_target, target, new->targets, new->target_count) {
        if (is_paired(pairs, target))
            continue;
        if (unpaired)
            return FAIL(error,
                        "cannot tell which targets to compare: %s of %s and %s of %s have no "
                        "partner; give --pair OLD=NEW",
                        unpaired->name, old->path, target->name, new->path);
        if (!ARRAY_PUSH(pairs, (struct target_pair){.new = target}))
            return FAIL_MEMORY(error);
    }
    return true;
}
