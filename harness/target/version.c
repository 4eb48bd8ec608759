#include "target/version.h"

#include "platform/libc.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    WHOLE_PARTS = 3,
    MOST_PARTS = 4,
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

bool version_is_name(const char *name)
{
    size_t count = read_version(&name).count;
    if (count < WHOLE_PARTS || *name != '-')
        return count > 0 && *name == '\0';
    while (isalnum((unsigned char)*name) || *name == '.' || *name == '-')
        name++;
    return *name == '\0' && isalnum((unsigned char)name[-1]);
}

bool version_is_whole(const char *name)
{
    return read_version(&name).count >= WHOLE_PARTS;
}

bool version_belongs_to(const char *version, const char *name)
{
    if (version_is_whole(name))
        return version_order(version, name) == 0;
    struct version parsed = read_version(&version), line = read_version(&name);
    return compare(&parsed, &line) == 0;
}

bool version_is_prerelease(const char *version)
{
    read_version(&version);
    return *version == '-';
}

// Labels are separated by dots. Numbers compare as such, and come before words.
static int order_labels(const char *one, const char *other)
{
    for (; *one && *other; one += *one == '.', other += *other == '.') {
        size_t length = strcspn(one, "."), other_length = strcspn(other, ".");
        bool is_number = strspn(one, "0123456789") == length;
        bool other_is_number = strspn(other, "0123456789") == other_length;
        int by_length = (length > other_length) - (length < other_length);
        int by_text = strncasecmp(one, other, length < other_length ? length : other_length);
        if (is_number != other_is_number)
            return is_number ? -1 : 1;
        if (by_length != 0 || by_text != 0)
            return by_text == 0 || (is_number && by_length != 0) ? by_length : by_text;
        one += length;
        other += length;
    }
    return (*one != '\0') - (*other != '\0');
}

int version_order(const char *one, const char *other)
{
    struct version first = read_version(&one), second = read_version(&other);
    second.count = MOST_PARTS;
    int order = compare(&first, &second);
    if (order != 0)
        return order;
    if (*one != '-' || *other != '-')
        return (*one != '-') - (*other != '-');
    return order_labels(one + 1, other + 1);
}
