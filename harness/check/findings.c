#include "check/findings.h"

#include "base/file.h"

#include <string.h>

enum {
    LONGEST_TEXT = 16 * 1024
};

json_t *findings_string(const char *string)
{
    json_t *plain = strlen(string) <= LONGEST_TEXT ? json_string(string) : NULL;
    if (plain)
        return plain;
    struct text safe = {0};
    size_t left = strnlen(string, LONGEST_TEXT);
    while (left > 0) {
        const char *end = memchr(string, '\n', left);
        size_t length = end ? (size_t)(end - string) : left;
        text_append_printable(&safe, string, length);
        text_append(&safe, end ? "\n" : "");
        string += length + (end != NULL);
        left -= length + (end != NULL);
    }
    text_append(&safe, *string ? "..." : "");
    json_t *escaped = safe.failed ? NULL : json_string(text_string(&safe));
    text_free(&safe);
    return escaped;
}

void findings_attach(struct findings *findings, const char *key, json_t *value)
{
    if (!findings->details)
        findings->details = json_object();
    findings->out_of_memory |= json_object_set_new(findings->details, key, value) != 0;
}

static void append(struct findings *findings, const char *key, json_t *item)
{
    if (!json_object_get(findings->details, key))
        findings_attach(findings, key, json_array());
    findings->out_of_memory |=
        json_array_append_new(json_object_get(findings->details, key), item) != 0;
}

void findings_fail(struct findings *findings, struct failure failure)
{
    json_t *item =
        json_pack("{s:o, s:o, s:o}", "check", findings_string(failure.check), "expected",
                  findings_string(failure.expected), "actual", findings_string(failure.actual));
    if (failure.place) {
        struct text line = {0};
        node_append_source_line(&line, failure.place);
        json_object_set_new(item, "file",
                            findings_string(file_shorten(failure.place->source->path)));
        json_object_set_new(item, "line", json_integer((json_int_t)failure.place->line));
        json_object_set_new(item, "source", findings_string(text_string(&line)));
        text_free(&line);
    }
    if (failure.detail && *failure.detail)
        json_object_set_new(item, "detail", findings_string(failure.detail));
    append(findings, "failures", item);
}

void findings_measure(struct findings *findings, const char *name, double value, const char *unit)
{
    append(
        findings, "measurements",
        json_pack("{s:o, s:f, s:s}", "name", findings_string(name), "value", value, "unit", unit));
}

void findings_error(struct findings *findings, const char *reason)
{
    if (findings->error.length == 0)
        text_append(&findings->error, reason);
}

void findings_inconclusive(struct findings *findings, const char *reason)
{
    if (findings->inconclusive.length == 0)
        text_append(&findings->inconclusive, reason);
}

bool findings_are_clean(const struct findings *findings)
{
    return !json_object_get(findings->details, "failures") && findings->error.length == 0 &&
           findings->inconclusive.length == 0;
}

json_t *findings_finish(struct findings *findings)
{
    const char *outcome = "pass";
    const char *reason = NULL;
    if (findings->out_of_memory || findings->error.failed || findings->inconclusive.failed) {
        outcome = "error";
        reason = "out of memory";
    } else if (findings->error.length > 0) {
        outcome = "error";
        reason = text_string(&findings->error);
    } else if (json_object_get(findings->details, "failures")) {
        outcome = "fail";
    } else if (findings->inconclusive.length > 0) {
        outcome = "inconclusive";
        reason = text_string(&findings->inconclusive);
    }
    findings_attach(findings, "outcome", json_string(outcome));
    if (reason)
        findings_attach(findings, "reason", findings_string(reason));
    json_t *result = findings->details;
    text_free(&findings->error);
    text_free(&findings->inconclusive);
    *findings = (struct findings){0};
    return result;
}
