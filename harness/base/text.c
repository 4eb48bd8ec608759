#include "base/text.h"

#include "base/array.h"
#include "base/utf.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

bool text_reserve(struct text *text, size_t more)
{
    size_t needed;
    char *grown = NULL;
    if (!text->failed && !__builtin_add_overflow(text->length + 1, more, &needed))
        grown = array_grow(text->bytes, &text->capacity, needed, 1);
    text->bytes = grown ? grown : text->bytes;
    text->failed = !grown;
    return !text->failed;
}

static inline bool reserve(struct text *text, size_t more)
{
    return (more < text->capacity - text->length && !text->failed) || text_reserve(text, more);
}

void text_append_bytes(struct text *text, const void *bytes, size_t size)
{
    if (!reserve(text, size))
        return;
    if (size > 0)
        memcpy(text->bytes + text->length, bytes, size);
    text->length += size;
    text->bytes[text->length] = '\0';
}

void text_append(struct text *text, const char *string)
{
    text_append_bytes(text, string, strlen(string));
}

void text_append_char(struct text *text, char character)
{
    if (!reserve(text, 1))
        return;
    text->bytes[text->length++] = character;
    text->bytes[text->length] = '\0';
}

void text_append_number(struct text *text, unsigned long long number, unsigned base)
{
    char digits[24];
    size_t first = sizeof digits;
    do {
        unsigned long long rest = base == 16 ? number / 16 : number / 10;
        digits[--first] = "0123456789abcdef"[number - rest * base];
        number = rest;
    } while (number > 0);
    text_append_bytes(text, digits + first, sizeof digits - first);
}

static __attribute__((format(PRINTF_DIALECT, 2, 0))) void
append_formatted(struct text *text, const char *format, va_list arguments)
{
    va_list copy;
    va_copy(copy, arguments);
    int length = vsnprintf(NULL, 0, format, copy);
    va_end(copy);
    if (length < 0 || !reserve(text, (size_t)length))
        return;
    vsnprintf(text->bytes + text->length, (size_t)length + 1, format, arguments);
    text->length += (size_t)length;
}

void text_format(struct text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    append_formatted(text, format, arguments);
    va_end(arguments);
}

void text_format_safely(struct text *text, const char *format, ...)
{
    struct text raw = {0};
    va_list arguments;
    va_start(arguments, format);
    append_formatted(&raw, format, arguments);
    va_end(arguments);
    bool ends_line = raw.length > 0 && text_ends_with(format, "\n");
    text_append_printable(text, text_string(&raw), raw.length - (ends_line ? 1 : 0));
    text_append(text, ends_line ? "\n" : "");
    text->failed |= raw.failed;
    text_free(&raw);
}

// C1 controls, line separators and the marks that reorder or hide text.
static bool is_invisible(uint32_t point)
{
    return (point >= 0x80 && point <= 0x9f) || (point >= 0x2028 && point <= 0x202e) ||
           (point >= 0x2066 && point <= 0x2069) || point == 0xfeff || point == 0xfffe ||
           point == 0xffff;
}

// GitHub Actions and Azure Pipelines obey these in a log.
static bool starts_ci_command(const char *bytes, size_t size, bool starts_line)
{
    return (starts_line && size >= 2 && memcmp(bytes, "::", 2) == 0) ||
           (size >= 3 && memcmp(bytes, "##[", 3) == 0) ||
           (size >= 6 && strncasecmp(bytes, "##vso[", 6) == 0);
}

static bool may_need_escape(unsigned char byte)
{
    return (byte < ' ') | (byte > '~') | (byte == '"') | (byte == '#') | (byte == '\\');
}

// How many of the first bytes never need an escape within a line.
static size_t count_plain(const char *bytes, size_t size)
{
    enum {
        BATCH = 16 // which compilers test at once
    };
    size_t count = 0;
    for (; size - count >= BATCH; count += BATCH) {
        unsigned char any = 0;
        for (size_t i = 0; i < BATCH; i++)
            any |= may_need_escape((unsigned char)bytes[count + i]);
        if (any)
            break;
    }
    while (count < size && !may_need_escape((unsigned char)bytes[count]))
        count++;
    return count;
}

static void append_escaped(struct text *text, const char *bytes, size_t size, bool quoted)
{
    bool starts_line = true;
    for (size_t at = 0; at < size;) {
        size_t plain = starts_line && (bytes[at] == ' ' || bytes[at] == ':')
                           ? 0
                           : count_plain(bytes + at, size - at);
        if (plain > 0) {
            text_append_bytes(text, bytes + at, plain);
            at += plain;
            starts_line = false;
            continue;
        }
        uint32_t point = 0;
        size_t width = utf8_decode(bytes + at, size - at, &point);
        if (width == 0) {
            text_format(text, "\\x%02x", (unsigned char)bytes[at++]);
            continue;
        }
        if (point == '\n' || point == '\r' || point == '\t')
            text_append(text, point == '\n' ? "\\n" : point == '\r' ? "\\r" : "\\t");
        else if (point < 0x20 || point == 0x7f ||
                 (!quoted && starts_ci_command(bytes + at, size - at, starts_line)))
            text_format(text, "\\x%02x", point);
        else if (is_invisible(point))
            text_format(text, "\\u%04x", point);
        else if (quoted && (point == '"' || point == '\\'))
            text_format(text, "\\%c", (char)point);
        else
            text_append_bytes(text, bytes + at, width);
        starts_line &= point == ' ';
        at += width;
    }
}

void text_append_printable(struct text *text, const char *bytes, size_t size)
{
    append_escaped(text, bytes, size, false);
}

void text_append_safely(struct text *text, const char *string)
{
    append_escaped(text, string, strlen(string), false);
}

void text_append_printable_lines(struct text *text, const char *bytes, size_t size)
{
    for (const char *end; (end = memchr(bytes, '\n', size)); bytes = end + 1) {
        text_append_printable(text, bytes, (size_t)(end - bytes));
        text_append_char(text, '\n');
        size -= (size_t)(end + 1 - bytes);
    }
    text_append_printable(text, bytes, size);
}

void text_append_quoted(struct text *text, const char *bytes, size_t size)
{
    text_append_char(text, '"');
    append_escaped(text, bytes, size, true);
    text_append_char(text, '"');
}

void text_append_shell_word(struct text *text, const char *word)
{
    static const char harmless[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-+=.,:/@";
    if (*word && word[strspn(word, harmless)] == '\0') {
        text_append(text, word);
        return;
    }
    text_append_char(text, '\'');
    for (; *word; word++) {
        if (*word == '\'')
            text_append(text, "'\\''");
        else
            text_append_char(text, *word);
    }
    text_append_char(text, '\'');
}

const char *text_string(const struct text *text)
{
    return text->bytes ? text->bytes : "";
}

void text_truncate(struct text *text, size_t length)
{
    if (length >= text->length)
        return;
    text->length = length;
    text->bytes[length] = '\0';
}

void text_free(struct text *text)
{
    free(text->bytes);
    *text = (struct text){0};
}

void text_print_safely(FILE *stream, const char *string)
{
    struct text safe = {0};
    text_append_printable_lines(&safe, string, strlen(string));
    fputs(safe.failed ? "(out of memory)" : text_string(&safe), stream);
    text_free(&safe);
}

bool text_starts_with(const char *string, const char *prefix)
{
    return strncmp(string, prefix, strlen(prefix)) == 0;
}

bool text_ends_with(const char *string, const char *suffix)
{
    size_t length = strlen(string);
    size_t suffix_length = strlen(suffix);
    return length >= suffix_length && strcmp(string + length - suffix_length, suffix) == 0;
}

unsigned text_index_in(const char *string, const char *const *list)
{
    unsigned index = 0;
    while (list[index] && strcmp(list[index], string) != 0)
        index++;
    return index;
}
