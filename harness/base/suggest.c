#include "base/suggest.h"

#include <ctype.h>
#include <string.h>

enum {
    LONGEST_NAME = 127
};

static size_t least(size_t left, size_t right)
{
    return left < right ? left : right;
}

static bool same_letter(char left, char right)
{
    return tolower((unsigned char)left) == tolower((unsigned char)right);
}

// Edits between two names, ignoring case. Swapping two neighbours counts as one edit.
static size_t edit_distance(const char *left, size_t left_length, const char *right,
                            size_t right_length)
{
    size_t rows[3][LONGEST_NAME + 1] = {{0}};
    for (size_t j = 0; j <= right_length; j++)
        rows[0][j] = j;
    for (size_t i = 1; i <= left_length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3];
        row[0] = i;
        for (size_t j = 1; j <= right_length; j++) {
            size_t replace = above[j - 1] + !same_letter(left[i - 1], right[j - 1]);
            row[j] = least(replace, least(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && same_letter(left[i - 1], right[j - 2]) &&
                same_letter(left[i - 2], right[j - 1]))
                row[j] = least(row[j], rows[(i + 1) % 3][j - 2] + 1);
        }
    }
    return rows[left_length % 3][right_length];
}

void suggestion_offer(struct suggestion *suggestion, const char *name)
{
    size_t typed_length = strlen(suggestion->typed);
    size_t name_length = strlen(name);
    if (typed_length > LONGEST_NAME || name_length > LONGEST_NAME)
        return;
    size_t allowed = typed_length < 5 ? 1 : typed_length / 4 + 1;
    // A part of a name counts, but loses to any real near miss.
    bool is_part = typed_length >= 4 && strcasestr(name, suggestion->typed);
    if (!is_part && (typed_length > name_length + allowed || name_length > typed_length + allowed))
        return;
    size_t distance = edit_distance(suggestion->typed, typed_length, name, name_length);
    if (distance > allowed && !is_part)
        return;
    if (!suggestion->best || distance < suggestion->distance) {
        suggestion->best = name;
        suggestion->distance = distance;
    }
}

void suggestion_add_to_error(const struct suggestion *suggestion, struct error *error)
{
    if (suggestion->best)
        error_set(error, "%s; did you mean '%s'?", error->message, suggestion->best);
}

void suggest_from_list(const char *typed, const char *const *names, struct error *error)
{
    struct suggestion suggestion = {.typed = typed};
    for (size_t i = 0; names[i]; i++)
        suggestion_offer(&suggestion, names[i]);
    suggestion_add_to_error(&suggestion, error);
    for (size_t i = 0; !suggestion.best && names[i]; i++)
        error_set(error, "%s%s%s", error->message, i == 0 ? "; choose from " : ", ", names[i]);
}
