// Holds the wildcards for Windows to this system's fnmatch.
#include "platform/wildcard.h"

#include <criterion/criterion.h>
#include <fnmatch.h>
#include <stdio.h>

TestSuite(wildcard, .timeout = 120);

Test(wildcard, every_pattern_of_three_parts_means_what_it_does_to_fnmatch)
{
    static const char *const parts[] = {"",     "a",    "B",     "*",          "?",     "/",
                                        "\\*",  "\\",   "[",     "]",          "[a-c]", "[!a]",
                                        "[]a]", "[a-]", "[\\]]", "[[:digit:]]"};
    static const char *const texts[] = {"",  "a", "b", "B", "ab", "aB",  "a/b", "*", "a*",
                                        "]", "-", "7", "[", "[a", "aaB", "a7]", "\\"};
    size_t count = sizeof parts / sizeof *parts;
    for (size_t i = 0; i < count * count * count; i++) {
        char pattern[64];
        snprintf(pattern, sizeof pattern, "%s%s%s", parts[i % count], parts[i / count % count],
                 parts[i / count / count]);
        for (size_t j = 0; j < sizeof texts / sizeof *texts; j++) {
            if (wildcard_matches(pattern, texts[j]) != (fnmatch(pattern, texts[j], 0) == 0) ||
                wildcard_matches_any_case(pattern, texts[j]) !=
                    (fnmatch(pattern, texts[j], FNM_CASEFOLD) == 0))
                cr_assert_fail("'%s' on '%s'", pattern, texts[j]);
        }
    }
}
