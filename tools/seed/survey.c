// Lists what can be seeded in the traces that `find -print0` names. A line has, between tabs, the
// trace, "native" or "managed", the provider, the event, the field and the change.
#include "fields.h"
#include "trace/input.h"

#include <stdlib.h>

struct survey {
    const char *path;
    const struct catalogue *catalogue;
    const struct nettrace_type *type;
    struct map seen;
    struct text key;
};

static void list(struct survey *survey, const char *field, enum seed_change change)
{
    const struct nettrace_type *type = survey->type;
    text_truncate(&survey->key, 0);
    text_append_bytes(&survey->key, &type->index, sizeof type->index);
    text_append_char(&survey->key, (char)change);
    text_append(&survey->key, field);
    size_t *count = map_insert(&survey->seen, survey->key.bytes, survey->key.length, 0);
    if (count && (*count)++ == (change == SEED_DROP_SOME ? SEED_DROPPED_SHARE - 1 : 0))
        printf("%s\t%s\t%s\t%s\t%s\t%s\n", survey->path,
               catalogue_has_provider(survey->catalogue, type->provider) ? "native" : "managed",
               type->provider, type->name, field, seed_change_names[change]);
}

static void list_field(void *context, const struct seed_field *field)
{
    for (enum seed_change change = 0; change < SEED_FIRST_OF_EVENT; change++) {
        if (seed_can_change(field, change))
            list(context, field->path, change);
    }
}

static void list_event(struct survey *survey, const struct nettrace_event *event)
{
    for (enum seed_change change = SEED_FIRST_OF_EVENT; change < SEED_CHANGE_COUNT; change++) {
        if (change != SEED_NO_STACK || event->stack_depth > 0)
            list(survey, "-", change);
    }
}

// The others are the scenarios' own.
static bool is_part_of_dotnet(const char *provider)
{
    return text_starts_with(provider, "Microsoft") || text_starts_with(provider, "System.");
}

// A damaged trace gives what comes before the fault.
static bool list_trace(const char *path, const struct catalogue *catalogue, struct error *error)
{
    struct survey survey = {.path = path, .catalogue = catalogue};
    struct nettrace_options options = {catalogue_lookup(catalogue), .skip_payload_check = true};
    struct nettrace_payload room = {0};
    const struct nettrace_event *event;
    struct trace_input input;
    bool opened =
        trace_input_open(&input, path, error) && trace_input_start(&input, options, error);
    while (opened && nettrace_reader_next(input.reader, &event) == NETTRACE_EVENT) {
        survey.type = event->type;
        if (!is_part_of_dotnet(event->type->provider))
            continue;
        list_event(&survey, event);
        seed_visit_fields(event, &room, list_field, &survey);
    }
    trace_input_close(&input);
    nettrace_payload_free(&room);
    map_free(&survey.seen);
    text_free(&survey.key);
    return opened;
}

int main(void)
{
    struct catalogue catalogue = {0};
    struct error error;
    char *path = NULL;
    size_t capacity = 0;
    bool listed = catalogue_load(&catalogue, &error);
    while (listed && getdelim(&path, &capacity, '\0', stdin) > 0)
        listed = list_trace(path, &catalogue, &error);
    if (!listed)
        fprintf(stderr, "survey: %s\n", error.message);
    free(path);
    catalogue_free(&catalogue);
    return listed ? 0 : 2;
}
