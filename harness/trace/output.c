#include "trace/output.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

json_t *output_text_json(const char *string)
{
    struct text safe = {0};
    text_append_safely(&safe, string);
    json_t *value = safe.failed ? NULL : json_string(text_string(&safe));
    text_free(&safe);
    return value;
}

json_t *output_problem_json(const struct nettrace_problem *problem)
{
    return json_pack("{sIso}", "offset", (json_int_t)problem->offset, "message",
                     output_text_json(problem->message));
}

json_t *output_append_json(json_t *array, json_t *entry)
{
    if (json_array_append_new(array, entry) == 0)
        return array;
    json_decref(array);
    return NULL;
}

// Azure Pipelines, GitHub Actions and TeamCity obey ##WORD[ wherever it stands in a line of a log.
static bool starts_ci_command(const char *at)
{
    if (at[1] != '#')
        return false;
    for (at += 2; isalpha((unsigned char)*at);)
        at++;
    return *at == '[';
}

bool output_write(struct text *text, bool is_json, struct error *error)
{
    if (text->failed)
        return FAIL_MEMORY(error);
    const char *start = text_string(text);
    const char *end = start + text->length;
    for (const char *at = start; (at = memchr(at, '#', (size_t)(end - at))); at++) {
        if (!starts_ci_command(at))
            continue;
        fwrite(start, 1, (size_t)(at - start), stdout);
        fputs(is_json ? "\\u0023" : "\\x23", stdout);
        start = at + 1;
    }
    fwrite(start, 1, (size_t)(end - start), stdout);
    text_truncate(text, 0);
    return !ferror(stdout) || FAIL_ERRNO(error, "cannot write to standard output");
}

bool output_print_json(json_t *document, struct error *error)
{
    char *json = json_dumps(document, JSON_INDENT(2) | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(12));
    struct text text = {.failed = !json};
    text_format(&text, "%s\n", json ? json : "");
    free(json);
    json_decref(document);
    bool printed = output_write(&text, true, error);
    text_free(&text);
    return printed;
}

bool output_print_text(struct text *text, struct error *error)
{
    bool printed = output_write(text, false, error);
    text_free(text);
    return printed;
}
