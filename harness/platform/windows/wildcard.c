// Windows has no fnmatch. This follows it as it behaves in the C locale.
#include "platform/wildcard.h"

#include <ctype.h>
#include <string.h>

static const struct {
    const char *name;
    int (*holds)(int character);
} classes[] = {
    {"[:alnum:]", isalnum}, {"[:alpha:]", isalpha}, {"[:blank:]", isblank},
    {"[:cntrl:]", iscntrl}, {"[:digit:]", isdigit}, {"[:graph:]", isgraph},
    {"[:lower:]", islower}, {"[:print:]", isprint}, {"[:punct:]", ispunct},
    {"[:space:]", isspace}, {"[:upper:]", isupper}, {"[:xdigit:]", isxdigit},
};

static int fold(char character, bool any_case)
{
    return any_case ? tolower((unsigned char)character) : (unsigned char)character;
}

// -1 at the end of the pattern.
static int take_literal(const char **pattern, bool any_case)
{
    *pattern += **pattern == '\\';
    return **pattern ? fold(*(*pattern)++, any_case) : -1;
}

// Takes a class, a range or one character.
static bool take_member(const char **pattern, char character, bool any_case)
{
    for (size_t i = 0; i < sizeof classes / sizeof *classes; i++) {
        if (strncmp(*pattern, classes[i].name, strlen(classes[i].name)) == 0) {
            *pattern += strlen(classes[i].name);
            return classes[i].holds((unsigned char)character);
        }
    }
    int low = take_literal(pattern, any_case);
    int high = low;
    if ((*pattern)[0] == '-' && (*pattern)[1] && (*pattern)[1] != ']') {
        ++*pattern;
        high = take_literal(pattern, any_case);
    }
    return low <= fold(character, any_case) && fold(character, any_case) <= high;
}

// Takes the part of the pattern that stands for one character.
static bool take_one(const char **pattern, char character, bool any_case)
{
    if (**pattern == '?') {
        ++*pattern;
        return true;
    }
    if (**pattern == '[') {
        const char *at = *pattern + 1;
        bool is_negated = *at == '!' || *at == '^';
        bool is_member = false;
        at += is_negated;
        for (const char *first = at; *at && (*at != ']' || at == first);)
            is_member |= take_member(&at, character, any_case);
        // A bracket that is never closed means itself.
        if (*at) {
            *pattern = at + 1;
            return is_member != is_negated;
        }
    }
    return take_literal(pattern, any_case) == fold(character, any_case);
}

// Only the latest star is ever stretched, so the time is at most the product of the lengths.
static bool matches(const char *pattern, const char *text, bool any_case)
{
    const char *after_star = NULL;
    const char *star_end = NULL;
    while (*text) {
        if (*pattern == '*') {
            after_star = ++pattern;
            star_end = text;
        } else if (take_one(&pattern, *text, any_case)) {
            text++;
        } else if (after_star) {
            pattern = after_star;
            text = ++star_end;
        } else {
            return false;
        }
    }
    return pattern[strspn(pattern, "*")] == '\0';
}

bool wildcard_matches(const char *pattern, const char *text)
{
    return matches(pattern, text, false);
}

bool wildcard_matches_any_case(const char *pattern, const char *text)
{
    return matches(pattern, text, true);
}
