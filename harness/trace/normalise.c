#include "trace/normalise.h"

#include "base/array.h"
#include "base/map.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum symbol_kind {
    SYMBOL_THREAD,
    SYMBOL_ACTIVITY,
    SYMBOL_ADDRESS,
    SYMBOL_VALUE,
    SYMBOL_KIND_COUNT
};

struct writer {
    const struct normalise_options *options;
    struct text *lines;
    struct map symbols[SYMBOL_KIND_COUNT];
    struct nettrace_payload payload;
};

struct thread {
    uint64_t id;
    bool comes_first;
    size_t arrival;
    ARRAY_OF(const struct nettrace_event *) events;
    struct text alone; // its lines, with symbols numbered as if it were the only thread
};

typedef ARRAY_OF(struct thread) thread_array;

static bool ignores(const struct writer *writer, const char *field)
{
    return names_contain(&writer->options->ignore, field);
}

// Stored goldens have the name that a field was first released with.
static const char *spelling(const struct nettrace_field *field)
{
    return field->former_name ? field->former_name : field->name;
}

static bool is_listed(const struct names *names, const struct nettrace_field *field)
{
    return names_contain(names, field->name) ||
           (field->former_name && names_contain(names, field->former_name));
}

static void write_symbol(struct writer *writer, enum symbol_kind kind, const void *key, size_t size)
{
    static const char *const names[] = {"thread", "activity", "address", "value"};
    struct map *symbols = &writer->symbols[kind];
    const size_t *number = map_insert(symbols, key, size, symbols->count + 1);
    if (number)
        text_format(writer->lines, "%s#%zu", names[kind], *number);
    else
        writer->lines->failed = true;
}

static void write_value(struct writer *writer, const struct nettrace_value *value);

static void write_members(struct writer *writer, const struct nettrace_value *parent,
                          const char *first_separator, const char *separator)
{
    for (size_t i = 0; i < parent->children.count; i++) {
        const struct nettrace_value *member = &parent->children.items[i];
        const char *name = spelling(member->field);
        text_append(writer->lines, i == 0 ? first_separator : separator);
        if (parent->kind == NETTRACE_OBJECT) {
            text_append_printable(writer->lines, name, strlen(name));
            text_append_char(writer->lines, '=');
        }
        write_value(writer, member);
    }
}

static void write_value(struct writer *writer, const struct nettrace_value *value)
{
    const struct nettrace_field *field = value->field;
    bool is_number = value->kind == NETTRACE_UNSIGNED || value->kind == NETTRACE_SIGNED ||
                     value->kind == NETTRACE_POINTER;
    bool is_address = value->kind == NETTRACE_POINTER || field->role == NETTRACE_ROLE_ADDRESS;
    if (is_listed(&writer->options->ignore, field) || field->role == NETTRACE_ROLE_VARIES) {
        text_append_char(writer->lines, '_');
    } else if (value->kind == NETTRACE_ARRAY || value->kind == NETTRACE_OBJECT) {
        text_append_char(writer->lines, value->kind == NETTRACE_ARRAY ? '[' : '{');
        write_members(writer, value, "", ", ");
        text_append_char(writer->lines, value->kind == NETTRACE_ARRAY ? ']' : '}');
    } else if (is_listed(&writer->options->symbols, field)) {
        struct text key = {0};
        nettrace_value_format(value, &key);
        write_symbol(writer, SYMBOL_VALUE, text_string(&key), key.length);
        text_free(&key);
    } else if (field->role == NETTRACE_ROLE_PATH && value->kind == NETTRACE_STRING &&
               value->string.length > 0) {
        text_append(writer->lines, "path");
    } else if (is_number && (is_address || field->role == NETTRACE_ROLE_THREAD)) {
        if (value->number == 0)
            text_append_char(writer->lines, '0');
        else
            write_symbol(writer, is_address ? SYMBOL_ADDRESS : SYMBOL_THREAD, &value->number,
                         sizeof value->number);
    } else if (is_number && field->role == NETTRACE_ROLE_NUMBER) {
        text_format(writer->lines, "%" PRIu64, value->number);
    } else {
        nettrace_value_format(value, writer->lines);
    }
}

static void write_activity(struct writer *writer, const char *field, const struct nettrace_guid *id)
{
    if (nettrace_guid_is_zero(id) || ignores(writer, field))
        return;
    text_format(writer->lines, " %s=", field);
    write_symbol(writer, SYMBOL_ACTIVITY, id, sizeof *id);
}

static void write_event(struct writer *writer, uint64_t thread, const struct nettrace_event *event)
{
    const struct nettrace_type *type = event->type;
    write_symbol(writer, SYMBOL_THREAD, &thread, sizeof thread);
    text_append_char(writer->lines, ' ');
    text_append_printable(writer->lines, type->provider, strlen(type->provider));
    text_append_char(writer->lines, '/');
    text_append_printable(writer->lines, type->name, strlen(type->name));
    if (!ignores(writer, "$version"))
        text_format(writer->lines, " v%" PRIu32, type->version);
    write_activity(writer, "$activity", &event->activity);
    write_activity(writer, "$related", &event->related_activity);

    struct error unused;
    bool decoded = nettrace_payload_decode(&writer->payload, event, &unused);
    write_members(writer, &writer->payload.root, " ", " ");
    if (!decoded)
        text_append(writer->lines, " (the payload does not fit its layout)");
    else if (writer->payload.used < event->payload_size)
        text_format(writer->lines, " (%zu more bytes)", event->payload_size - writer->payload.used);
    text_append_char(writer->lines, '\n');
}

static void write_threads(const struct thread *threads, size_t count,
                          const struct normalise_options *options, struct text *lines)
{
    struct writer writer = {.options = options, .lines = lines};
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < threads[i].events.count; j++)
            write_event(&writer, threads[i].id, threads[i].events.items[j]);
    }
    for (size_t i = 0; i < SYMBOL_KIND_COUNT; i++)
        map_free(&writer.symbols[i]);
    nettrace_payload_free(&writer.payload);
}

static bool split_by_thread(const struct nettrace_event *const *events, size_t count,
                            const struct normalise_options *options, thread_array *threads)
{
    bool merges = names_contain(&options->ignore, "$thread");
    struct map indexes = {0};
    bool split = true;
    for (size_t i = 0; split && i < count; i++) {
        uint64_t id = merges ? 0 : events[i]->thread;
        struct thread fresh = {.id = id, .comes_first = id == options->first_thread, .arrival = i};
        const size_t *index = map_insert(&indexes, &id, sizeof id, threads->count);
        split = index && (*index < threads->count || ARRAY_PUSH(threads, fresh)) &&
                ARRAY_PUSH(&threads->items[*index].events, events[i]);
    }
    map_free(&indexes);
    return split;
}

static int compare_threads(const void *left_item, const void *right_item)
{
    const struct thread *left = left_item;
    const struct thread *right = right_item;
    if (left->comes_first != right->comes_first)
        return left->comes_first ? -1 : 1;
    int order = strcmp(text_string(&left->alone), text_string(&right->alone));
    return order != 0 ? order : left->arrival < right->arrival ? -1 : 1;
}

bool golden_normalise(const struct nettrace_event *const *events, size_t count,
                      const struct normalise_options *options, struct text *lines)
{
    thread_array threads = {0};
    lines->failed |= !split_by_thread(events, count, options, &threads);
    for (size_t i = 0; threads.count > 1 && i < threads.count; i++) {
        write_threads(&threads.items[i], 1, options, &threads.items[i].alone);
        lines->failed |= threads.items[i].alone.failed;
    }
    if (threads.count > 1)
        qsort(threads.items, threads.count, sizeof *threads.items, compare_threads);
    write_threads(threads.items, threads.count, options, lines);
    for (size_t i = 0; i < threads.count; i++) {
        free(threads.items[i].events.items);
        text_free(&threads.items[i].alone);
    }
    free(threads.items);
    return !lines->failed;
}
