#include "target/agent.h"

#include "base/number.h"
#include "base/utf.h"

#include <string.h>

void agent_append_argument(struct text *line, const char *key, const char *value)
{
    bool is_bare = *value != '\0';
    for (const char *at = value; *at; at++)
        is_bare &= (unsigned char)*at > ' ' && *at != '"' && *at != '\\';
    text_format(line, " %s=%s", key, is_bare ? value : "\"");
    if (is_bare)
        return;
    for (const char *at = value; *at; at++) {
        if ((unsigned char)*at < ' ')
            text_format(line, "\\u%04x", *at);
        else
            text_format(line, "%s%c", *at == '"' || *at == '\\' ? "\\" : "", *at);
    }
    text_append_char(line, '"');
}

// A run of \uXXXX is decoded together, because two of them may make one character.
static bool read_code_units(const char **at, struct text *value)
{
    struct text units = {0};
    uint64_t unit = 1;
    while (unit != 0 && text_starts_with(*at, "\\u")) {
        char digits[7];
        snprintf(digits, sizeof digits, "0x%.4s", *at + 2);
        if (strlen(digits) < 6 || !number_parse_hex(digits, &unit))
            unit = 0;
        text_append_bytes(&units, (uint8_t[]){(uint8_t)unit, (uint8_t)(unit >> 8)}, 2);
        *at += strlen(digits);
    }
    utf16_append_as_utf8(value, (const uint8_t *)units.bytes, units.length / 2);
    text_free(&units);
    return unit != 0;
}

static bool read_quoted(const char **at, struct text *value, struct error *error)
{
    static const char escapes[] = "\\\"nrt";
    static const char meanings[] = "\\\"\n\r\t";
    for (++*at; **at != '"';) {
        if (**at == '\0')
            return FAIL(error, "a quote is not closed");
        if (**at != '\\') {
            text_append_char(value, *(*at)++);
        } else if ((*at)[1] != '\0' && strchr(escapes, (*at)[1])) {
            text_append_char(value, meanings[strchr(escapes, (*at)[1]) - escapes]);
            *at += 2;
        } else if ((*at)[1] != 'u' || !read_code_units(at, value)) {
            return FAIL(error, "a value holds a bad escape");
        }
    }
    ++*at;
    return true;
}

static bool read_pair(const char **at, struct record *fields, struct error *error)
{
    size_t key_length = strcspn(*at, "= ");
    if (key_length == 0 || (*at)[key_length] != '=')
        return FAIL(error, "expected key=value");
    struct text value = {0};
    const char *key = arena_copy(&fields->arena, *at, key_length);
    *at += key_length + 1;
    bool parsed = true;
    if (**at == '"') {
        parsed = read_quoted(at, &value, error);
    } else {
        text_append_bytes(&value, *at, strcspn(*at, " "));
        *at += strcspn(*at, " ");
    }
    record_set(fields, key, value.failed ? NULL : text_string(&value));
    text_free(&value);
    return parsed;
}

bool agent_parse_line(const char *line, struct record *fields, struct error *error)
{
    int word_length = (int)strcspn(line, " ");
    for (const char *at = line + word_length; *(at += strspn(at, " "));) {
        if (!read_pair(&at, fields, error))
            return false;
    }
    record_format(fields, "status", "%.*s", word_length, line);
    return !fields->failed || FAIL_MEMORY(error);
}

static bool begins_with_word(const char *line, const char *word)
{
    return text_starts_with(line, word) && strcspn(line, " ") == strlen(word);
}

bool agent_parse_hello(const char *line, struct record *hello, struct error *error)
{
    if (!begins_with_word(line, "hello"))
        return FAIL(error, "the first line is not a hello: '%.200s'", line);
    if (!agent_parse_line(line, hello, error))
        return FAIL_WRAP(error, "'%.200s'", line);
    const char *protocol = record_get(hello, "protocol");
    if (!protocol || strcmp(protocol, AGENT_PROTOCOL) != 0)
        return FAIL(error,
                    "the agent speaks protocol %s, and this epconform speaks " AGENT_PROTOCOL,
                    protocol ? protocol : "of no version");
    return true;
}

bool agent_parse_answer(const char *line, struct record *answer, struct error *error)
{
    if (!begins_with_word(line, "ok") && !begins_with_word(line, "unsupported") &&
        !begins_with_word(line, "error"))
        return FAIL(error, "the line is not an answer: '%.200s'", line);
    return agent_parse_line(line, answer, error) || FAIL_WRAP(error, "'%.200s'", line);
}

bool agent_is_log_line(const char *line)
{
    return line[0] == '[' && line[strcspn(line, "] \n")] == ']';
}
