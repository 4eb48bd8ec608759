#include "host/agent/request.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static const char blanks[] = " \t\r\n";
static const char escape_letters[] = "\\\"nrt";
static const char escaped_characters[] = "\\\"\n\r\t";

void request_error(request *self, const char *format, ...)
{
    if (self->refusal)
        return;
    self->refusal = "error";
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(self->message, sizeof self->message, format, arguments);
    va_end(arguments);
}

void request_unsupported(request *self, const char *message)
{
    self->refusal = "unsupported";
    snprintf(self->message, sizeof self->message, "%s", message ? message : "");
}

// Reads `\uXXXX`.
static bool read_code_unit(const char *text, uint32_t *unit)
{
    if (text[0] != '\\' || text[1] != 'u')
        return false;
    char digits[5] = "";
    for (size_t i = 0; i < 4; i++) {
        if (!isxdigit((unsigned char)text[2 + i]))
            return false;
        digits[i] = text[2 + i];
    }
    *unit = (uint32_t)strtoul(digits, NULL, 16);
    return true;
}

static char *put_utf8(char *out, uint32_t point)
{
    if (point != 0 && point < 0x80) {
        *out++ = (char)point;
        return out;
    }
    static const uint32_t leads[] = {0, 0xC0, 0xE0, 0xF0};
    unsigned trailing = point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
    *out++ = (char)(leads[trailing] | point >> (6 * trailing));
    while (trailing-- > 0)
        *out++ = (char)(0x80 | ((point >> (6 * trailing)) & 0x3F));
    return out;
}

// No escape is shorter than what it stands for, so `out` never overtakes `in`.
static bool read_escape(char **in, char **out)
{
    uint32_t point = 0;
    uint32_t low = 0;
    if (read_code_unit(*in, &point)) {
        *in += 6;
        if ((point & 0xFC00) == 0xD800 && read_code_unit(*in, &low) && (low & 0xFC00) == 0xDC00) {
            point = 0x10000 + ((point & 0x3FF) << 10) + (low & 0x3FF);
            *in += 6;
        }
        *out = put_utf8(*out, point);
        return true;
    }
    const char *letter = (*in)[1] ? strchr(escape_letters, (*in)[1]) : NULL;
    if (!letter)
        return false;
    *(*out)++ = escaped_characters[letter - escape_letters];
    *in += 2;
    return true;
}

// The cut functions end a string in place and return where parsing goes on, or NULL on an error.
static char *cut_word(char *text)
{
    char *end = text + strcspn(text, blanks);
    if (*end)
        *end++ = '\0';
    return end;
}

static char *cut_quoted(request *self, const char *key, char *text)
{
    char *in = text + 1;
    char *out = text;
    while (*in != '"') {
        if (!*in) {
            request_error(self, "the value of %s has no closing quote", key);
            return NULL;
        }
        if (*in != '\\') {
            *out++ = *in++;
        } else if (!read_escape(&in, &out)) {
            request_error(self, "the value of %s has a bad escape", key);
            return NULL;
        }
    }
    *out = '\0';
    in++;
    if (*in && !strchr(blanks, *in)) {
        request_error(self, "the value of %s goes on after its closing quote", key);
        return NULL;
    }
    return in;
}

static request_pair *find_pair(request *self, const char *key)
{
    for (size_t i = 0; i < self->pair_count; i++) {
        if (strcmp(self->pairs[i].key, key) == 0)
            return &self->pairs[i];
    }
    return NULL;
}

static char *cut_pair(request *self, char *key)
{
    size_t length = strcspn(key, "= \t\r\n");
    if (length == 0 || key[length] != '=') {
        cut_word(key);
        request_error(self, "expected key=value, not '%s'", key);
        return NULL;
    }
    key[length] = '\0';
    if (find_pair(self, key)) {
        request_error(self, "%s is given twice", key);
        return NULL;
    }
    if (self->pair_count == REQUEST_MAX_KEYS) {
        request_error(self, "a request has at most %d keys", REQUEST_MAX_KEYS);
        return NULL;
    }
    char *value = key + length + 1;
    self->pairs[self->pair_count++] = (request_pair){.key = key, .value = value};
    return *value == '"' ? cut_quoted(self, key, value) : cut_word(value);
}

void request_parse(request *self, char *line, FILE *output)
{
    *self = (request){.output = output};
    line += strspn(line, blanks);
    if (!*line)
        return;
    self->verb = line;
    for (line = cut_word(line); line; line = cut_pair(self, line)) {
        line += strspn(line, blanks);
        if (!*line)
            break;
    }
}

bool request_require(request *self, const char *key)
{
    if (find_pair(self, key))
        return true;
    request_error(self, "%s needs the key %s", self->verb, key);
    return false;
}

const char *request_text(request *self, const char *key, const char *fallback)
{
    request_pair *pair = find_pair(self, key);
    if (!pair)
        return fallback;
    pair->used = true;
    return pair->value;
}

uint32_t request_number(request *self, const char *key, uint32_t fallback, uint32_t minimum,
                        uint32_t maximum)
{
    const char *text = request_text(self, key, NULL);
    if (!text)
        return fallback;
    char *end = NULL;
    unsigned long long value = strtoull(text, &end, 10);
    if (isdigit((unsigned char)*text) && !*end && value >= minimum && value <= maximum)
        return (uint32_t)value;
    request_error(self, "%s must be a whole number from %" PRIu32 " to %" PRIu32 ", not '%s'", key,
                  minimum, maximum, text);
    return fallback;
}

unsigned request_choice(request *self, const char *key, const char *choices)
{
    const char *text = request_text(self, key, NULL);
    if (!text)
        return 0;
    unsigned position = 0;
    for (const char *choice = choices; *choice; position++) {
        size_t length = strcspn(choice, "|");
        if (length == strlen(text) && strncmp(choice, text, length) == 0)
            return position;
        choice += length + (choice[length] == '|');
    }
    request_error(self, "%s must be one of %s, not '%s'", key, choices, text);
    return 0;
}

bool request_flag(request *self, const char *key, bool fallback)
{
    return find_pair(self, key) ? request_choice(self, key, "false|true") == 1 : fallback;
}

bool request_accept(request *self)
{
    for (size_t i = 0; i < self->pair_count; i++) {
        if (!self->pairs[i].used)
            request_error(self, "%s has no key %s", self->verb, self->pairs[i].key);
    }
    return !self->refusal;
}

static bool needs_quotes(const char *text)
{
    for (const char *at = text; *at; at++) {
        if ((unsigned char)*at <= ' ' || strchr("\"\\\x7F", *at))
            return true;
    }
    return !*text;
}

static void print_quoted(FILE *output, const char *text)
{
    fputc('"', output);
    for (; *text; text++) {
        const char *special = strchr(escaped_characters, *text);
        if (special)
            fprintf(output, "\\%c", escape_letters[special - escaped_characters]);
        else if (iscntrl((unsigned char)*text))
            fprintf(output, "\\u%04x", (unsigned)*text);
        else
            fputc(*text, output);
    }
    fputc('"', output);
}

static void begin_answer(request *self)
{
    if (!self->answering)
        fputs(self->refusal ? self->refusal : "ok", self->output);
    self->answering = true;
}

void request_answer_text(request *self, const char *key, const char *value)
{
    begin_answer(self);
    fprintf(self->output, " %s=", key);
    if (needs_quotes(value))
        print_quoted(self->output, value);
    else
        fputs(value, self->output);
}

void request_answer_number(request *self, const char *key, uint64_t value)
{
    begin_answer(self);
    fprintf(self->output, " %s=%" PRIu64, key, value);
}

void request_answer_flag(request *self, const char *key, bool value)
{
    request_answer_text(self, key, value ? "true" : "false");
}

void request_finish(request *self)
{
    if (self->answered)
        return;
    self->answered = true;
    begin_answer(self);
    if (self->message[0])
        request_answer_text(self, "message", self->message);
    fputc('\n', self->output);
    fflush(self->output);
}
