// A message is a series of strings, each with its NUL, so that paths may hold any other byte. An
// empty string is NULL; any other has "=" in front. A record is its keys and values, then NULL.
#include "run/request.h"

#include <string.h>

static void write_string(struct text *out, const char *string)
{
    if (string)
        text_format(out, "=%s", string);
    text_append_char(out, '\0');
}

static const char *read_string(const char **bytes)
{
    const char *string = *bytes;
    *bytes += strlen(string) + 1;
    return *string ? string + 1 : NULL;
}

static void write_record(struct text *out, const struct record *record)
{
    for (size_t i = 0; record && i < record->entries.count; i++) {
        write_string(out, record->entries.items[i].key);
        write_string(out, record->entries.items[i].value);
    }
    write_string(out, NULL);
}

static void read_record(const char **bytes, struct record *record)
{
    for (const char *key; (key = read_string(bytes));)
        record_set(record, key, read_string(bytes));
}

static const size_t strings[] = {
    offsetof(struct request, target),
    offsetof(struct request, scenario),
    offsetof(struct request, path),
    offsetof(struct request, text),
    offsetof(struct request, case_name),
    offsetof(struct request, golden_origin),
    offsetof(struct request, golden_drafts),
    offsetof(struct request, variant_versions),
    offsetof(struct request, variant_reason),
    offsetof(struct request, private_root),
    offsetof(struct request, artifacts_folder),
    offsetof(struct request, build.version),
    offsetof(struct request, build.folder),
    offsetof(struct request, capabilities),
};

void request_set_target(struct request *request, const struct target *target)
{
    request->target = target->name;
    request->overrides = target->overrides;
    request->build = (struct build_pin){target->cached_build.version, target->cached_build.folder};
}

void request_set_case(struct request *request, const struct scenario *scenario,
                      const struct scenario_case *test_case)
{
    request->scenario = scenario->id;
    request->path = scenario->document->source->path;
    request->text = scenario->document->source->content;
    request->case_name = test_case->name;
}

void request_append(struct text *out, const struct request *request)
{
    for (size_t i = 0; i < COUNT_OF(strings); i++)
        write_string(out, *(const char *const *)((const char *)request + strings[i]));
    write_string(out, request->keeps_all ? "" : NULL);
    write_string(out, request->observes ? "" : NULL);
    write_string(out, request->proves ? "" : NULL);
    write_string(out, request->is_brief ? "" : NULL);
    write_record(out, request->hello);
    write_record(out, request->settings);
    write_record(out, request->overrides);
}

void request_parse(struct request *request, struct record *hello, struct record *settings,
                   struct record *overrides, const char *bytes)
{
    for (size_t i = 0; i < COUNT_OF(strings); i++)
        *(const char **)((char *)request + strings[i]) = read_string(&bytes);
    request->keeps_all = read_string(&bytes) != NULL;
    request->observes = read_string(&bytes) != NULL;
    request->proves = read_string(&bytes) != NULL;
    request->is_brief = read_string(&bytes) != NULL;
    read_record(&bytes, hello);
    read_record(&bytes, settings);
    read_record(&bytes, overrides);
    request->settings = settings;
    request->overrides = overrides->entries.count > 0 ? overrides : NULL;
    request->hello = hello->entries.count > 0 ? hello : NULL;
}

void request_append_hello(struct text *reply, const struct record *hello, const char *failure)
{
    write_string(reply, failure);
    write_record(reply, hello);
}

const char *request_read_hello(const char *reply, struct record *hello)
{
    const char *failure = read_string(&reply);
    read_record(&reply, hello);
    return failure ? failure : hello->failed ? "out of memory" : NULL;
}
