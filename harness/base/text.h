// A growing string or byte buffer. A zeroed struct text is empty. When memory runs out, `failed`
// is set and later appends do nothing, so a caller checks once at the end.
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include "base/error.h"

#include <stddef.h>
#include <stdio.h>

struct text {
    char *bytes;
    size_t length;
    size_t capacity;
    bool failed;
};

// Makes room for `more` bytes and a NUL. False if the text has failed.
bool text_reserve(struct text *text, size_t more);
void text_append_bytes(struct text *text, const void *bytes, size_t size);
void text_append(struct text *text, const char *string);
void text_append_char(struct text *text, char character);
// As text_format with one number, and several times as fast. `base` is 10 or 16.
void text_append_number(struct text *text, unsigned long long number, unsigned base);
void text_format(struct text *text, const char *format, ...) PRINTF_LIKE(2);
// One line that is safe on a terminal: controls and invalid UTF-8 become \n, \x1b, \u202e, ...
void text_append_printable(struct text *text, const char *bytes, size_t size);
void text_append_safely(struct text *text, const char *string); // the same for a whole string
// The same for formatted text. A line break at the end of the format itself is kept.
void text_format_safely(struct text *text, const char *format, ...) PRINTF_LIKE(2);
// The same for each line, keeping the breaks between them.
void text_append_printable_lines(struct text *text, const char *bytes, size_t size);
// As text_append_printable, in double quotes, with quotes and backslashes escaped.
void text_append_quoted(struct text *text, const char *bytes, size_t size);
// One word for a shell, quoted only if it needs it.
void text_append_shell_word(struct text *text, const char *word);

// NUL-terminated and never NULL; valid until the next append.
const char *text_string(const struct text *text);
void text_truncate(struct text *text, size_t length);
void text_free(struct text *text);

// Prints untrusted text through text_append_printable_lines.
void text_print_safely(FILE *stream, const char *string);
bool text_starts_with(const char *string, const char *prefix);
bool text_ends_with(const char *string, const char *suffix);
// The string's index in a list that ends with NULL, or else the index of that NULL.
unsigned text_index_in(const char *string, const char *const *list);

#endif
