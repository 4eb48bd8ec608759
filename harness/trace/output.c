#include "trace/output.h"

#include <string.h>

json_t *output_text_json(const char *string)
{
    struct text safe = {0};
    text_append_printable(&safe, string, strlen(string));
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

bool output_print_json(json_t *document, struct error *error)
{
    if (!document)
        return FAIL_MEMORY(error);
    json_dumpf(document, stdout, JSON_INDENT(2) | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(12));
    putchar('\n');
    json_decref(document);
    return true;
}

bool output_print_text(struct text *text, struct error *error)
{
    fputs(text_string(text), stdout);
    bool printed = !text->failed || FAIL_MEMORY(error);
    text_free(text);
    return printed;
}
