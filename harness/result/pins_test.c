#include "result/pins.h"
#include "yaml/test_yaml.h"

#include <stdlib.h>
#include <string.h>

TestSuite(pins, .timeout = 120);

// From "NAME=VALUE|VALUE|...", one sample for each value. `#` marks a number, and `?` a missing
// value.
static const char *pins_of(const char *spelling)
{
    struct failure failures[8] = {0};
    const struct failure *items[COUNT_OF(failures)];
    struct failure_samples samples = {items, 0};
    size_t length = strcspn(spelling, "=");
    const char *name = arena_copy(&test_arena, spelling, length);
    for (const char *at = spelling + length; *at; at += length) {
        length = strcspn(++at, "|");
        struct failure *failure = &failures[samples.count];
        items[samples.count++] = failure;
        if (*at == '#')
            failure_add_number(failure, name, strtod(at + 1, NULL));
        else if (*at != '?')
            failure_add_text(failure, name, arena_copy(&test_arena, at, length));
    }
    struct text yaml = {0};
    pins_append(&samples, &yaml);
    const char *pins = arena_format(&test_arena, "%s", text_string(&yaml));
    text_free(&yaml);
    return pins;
}

Test(pins, what_is_stable_is_exact_and_what_varies_has_a_margin)
{
    static const struct example examples[] = {
        {"count=#3|#3", "{count: 3}"},
        {"count=#1000|#1020", "{count: {min: 800, max: 1275}}"},
        {"count=#1|#9", "{count: {min: 1, max: 90}}"},
        {"count=#3|?", "{count: [3, {missing: true}]}"},
        {"ms=#80.1|#80.1", "{ms: {min: 64, max: 122}}"},
        {"percent=#0|#0", "{percent: {min: 0, max: 10}}"},
        {"offset=#0|#0", "{offset: 0}"},
        {"offset=#700|#700", "{offset: {min: 1}}"},
        {"s=a|b|a|b|a|a", "{s: [\"a\", \"b\"]}"},
        {"signal=SIGSEGV|SIGBUS", "{signal: [\"SIGSEGV\", \"SIGBUS\"]}"},
        {"id=c011.a1|c011.b2", "{id: {matches: \"c011\\\\.[0-9A-Za-z]*\"}}"},
        {"thread=4711|4790", "{thread: {not: [0, \"0x0\", none, \"\"]}}"},
        {"host=/opt/one/dotnet", "{host: {path: \"dotnet\"}}"},
    };
    assert_examples(pins_of, examples);
}
