// Reads the first bad build and the fix from a range of versions.
#include "repro/history.h"

#include "base/array.h"
#include "target/version.h"

#include <stdlib.h>
#include <string.h>

enum {
    OLDEST_MAJOR = 6 // that the agent runs on
};

struct bound {
    unsigned long parts[3];
    bool is_given;
};

static struct bound read_bound(const char *text)
{
    struct bound bound = {.is_given = true};
    // NOLINTNEXTLINE(cert-err34-c): the range has been parsed before, and missing parts stay 0
    sscanf(text, "%lu.%lu.%lu", &bound.parts[0], &bound.parts[1], &bound.parts[2]);
    return bound;
}

// The bounds that name a build: the first that is inside the range, and the first after it.
static void read_range(const char *range, struct bound *first, struct bound *after)
{
    for (const char *word = range; *(word += strspn(word, " ")); word += strcspn(word, " ")) {
        if (text_starts_with(word, ">="))
            *first = read_bound(word + 2);
        else if (word[0] == '<' && word[1] != '=')
            *after = read_bound(word + 1);
        else if (version_is_valid(word))
            *first = read_bound(word);
    }
}

static void print_version(char name[HISTORY_NAME_SIZE], const char *prefix, struct bound bound)
{
    snprintf(name, HISTORY_NAME_SIZE, "%s%lu.%lu.%lu", prefix, bound.parts[0], bound.parts[1],
             bound.parts[2]);
}

// The listed builds on each side of a bound. The target itself may be the first after it.
static void choose_neighbours(struct history *history, struct bound bound, const char *version,
                              const struct node *builds)
{
    char first[HISTORY_NAME_SIZE];
    print_version(first, "", bound);
    for (size_t i = 0; i < node_item_count(builds) && !*history->first; i++) {
        const char *build = node_item(builds, i)->text;
        if (version_order(build, version) >= 0)
            break;
        if (version_order(build, first) >= 0)
            snprintf(history->first, sizeof history->first, "dotnet@%s", build);
        else if (read_bound(build).parts[0] == bound.parts[0])
            snprintf(history->older, sizeof history->older, "dotnet@%s", build);
    }
}

struct history history_of(const struct node *ranges, const char *version, const struct node *builds)
{
    struct history history = {0};
    struct bound first = {0}, after = {0};
    struct error ignored;
    for (size_t i = 0; i < node_item_count(ranges); i++) {
        bool is_inside = false;
        if (version_in_ranges(node_item(ranges, i), version, &is_inside, &ignored) && is_inside)
            read_range(node_item(ranges, i)->text, &first, &after);
    }
    if (after.is_given) {
        print_version(history.fixed_in, "", after);
        snprintf(history.newer, sizeof history.newer, "dotnet@%lu", after.parts[0]);
    }
    unsigned long major = first.is_given ? first.parts[0] : read_bound(version).parts[0];
    if (major > OLDEST_MAJOR)
        snprintf(history.older, sizeof history.older, "dotnet@%lu", major - 1);
    if (first.is_given)
        choose_neighbours(&history, first, version, builds);
    return history;
}
