#include "target/version.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_PARTS = 4
};

struct version {
    unsigned long parts[MOST_PARTS];
    size_t count;
};

static struct version read_version(const char **text)
{
    struct version version = {0};
    while (version.count < MOST_PARTS && isdigit((unsigned char)**text)) {
        char *end;
        version.parts[version.count++] = strtoul(*text, &end, 10);
        *text = end + (end[0] == '.' && isdigit((unsigned char)end[1]));
    }
    return version;
}

// Only as many parts count as the bound has, so that 10.0 equals 10.0.12.
static int compare(const struct version *version, const struct version *bound)
{
    for (size_t i = 0; i < bound->count; i++) {
        if (version->parts[i] != bound->parts[i])
            return version->parts[i] < bound->parts[i] ? -1 : 1;
    }
    return 0;
}

static bool in_range(const struct node *range, const struct version *version, bool *inside,
                     struct error *error)
{
    const char *at = "";
    if (!node_as_text(range, &at, error))
        return false;
    *inside = version->count > 0;
    do {
        at += strspn(at, " ");
        bool below = *at == '<';
        bool above = *at == '>';
        at += below || above;
        bool equal = *at == '=' || (!below && !above);
        at += *at == '=';
        at += strspn(at, " ");
        struct version bound = read_version(&at);
        if (bound.count == 0 || (*at != '\0' && *at != ' '))
            return NODE_FAIL(range, error, "'%s' is not a range such as \">=9 <10.0.12\"",
                             range->text);
        int order = compare(version, &bound);
        *inside &= order < 0 ? below : order > 0 ? above : equal;
    } while (at[strspn(at, " ")] != '\0');
    return true;
}

bool version_is_valid(const char *version)
{
    return read_version(&version).count > 0;
}

bool version_in_ranges(const struct node *ranges, const char *version, bool *inside,
                       struct error *error)
{
    struct version parsed = read_version(&version);
    *inside = !ranges;
    if (ranges && node_item_count(ranges) == 0)
        return NODE_FAIL(ranges, error, "a version range is missing; quote one that begins with >");
    for (size_t i = 0; i < node_item_count(ranges); i++) {
        bool in_this = false;
        if (!in_range(node_item(ranges, i), &parsed, &in_this, error))
            return false;
        *inside |= in_this;
    }
    return true;
}
