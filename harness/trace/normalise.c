#include "trace/normalise.h"

#include <stdlib.h>
#include <string.h>

enum symbol_kind {
    SYMBOL_THREAD,
    SYMBOL_ADDRESS,
    SYMBOL_ACTIVITY,
    SYMBOL_VALUE,
    SYMBOL_KIND_COUNT,
};

struct line_writer {
    const struct normalise_options *options;
    struct text *lines;
    struct map symbols[SYMBOL_KIND_COUNT]; // each value, to its number in order of appearance
    struct nettrace_payload payload;
};

// What a line needs of an event. Its activity and related activity follow, if it has either, and
// then its payload.
struct stored_event {
    const struct nettrace_type *type;
    uint32_t payload_size;
    bool has_activities;
    uint8_t bytes[];
};

struct entry {
    uint64_t timestamp;
    size_t arrival;
    const struct stored_event *event;
};

struct thread_events {
    struct normaliser *normaliser;
    uint64_t id, last_timestamp;
    ARRAY_OF(struct entry) entries;
    bool is_out_of_order;
};

static bool ignores(const struct line_writer *writer, const char *field)
{
    return names_contain(&writer->options->ignore, field);
}

static bool is_listed(const struct names *names, const struct nettrace_field *field)
{
    return names_contain(names, field->name) ||
           (field->former_name && names_contain(names, field->former_name));
}

static void write_symbol(struct line_writer *writer, enum symbol_kind kind, const void *key,
                         size_t size)
{
    static const char *const names[] = {"thread#", "address#", "activity#", "value#"};
    struct map *symbols = &writer->symbols[kind];
    const size_t *number = map_insert(symbols, key, size, symbols->count + 1);
    writer->lines->failed |= !number;
    text_append(writer->lines, names[kind]);
    text_append_number(writer->lines, number ? *number : 0, 10);
}

static void write_value(struct line_writer *writer, const struct nettrace_value *value,
                        bool is_symbol);

static void write_members(struct line_writer *writer, const struct nettrace_value *parent,
                          const char *first_separator, const char *separator)
{
    for (size_t i = 0; i < parent->children.count; i++) {
        struct nettrace_value member = parent->children.items[i];
        struct nettrace_field rewritten;
        bool is_ignored = is_listed(&writer->options->ignore, member.field);
        bool is_symbol = is_listed(&writer->options->symbols, member.field);
        if (writer->options->rewrite_field) {
            rewritten = *member.field;
            writer->options->rewrite_field(&rewritten);
            member.field = &rewritten;
        }
        text_append(writer->lines, i == 0 ? first_separator : separator);
        if (parent->kind == NETTRACE_OBJECT) {
            text_append_safely(writer->lines, member.field->name);
            text_append_char(writer->lines, '=');
        }
        if (is_ignored || nettrace_role_varies(member.field->role))
            text_append_char(writer->lines, '_');
        else
            write_value(writer, &member, is_symbol);
    }
}

static void write_value(struct line_writer *writer, const struct nettrace_value *value,
                        bool is_symbol)
{
    const struct nettrace_field *field = value->field;
    bool is_number = value->kind == NETTRACE_UNSIGNED || value->kind == NETTRACE_SIGNED ||
                     value->kind == NETTRACE_POINTER;
    bool is_address = value->kind == NETTRACE_POINTER || field->role == NETTRACE_ROLE_ADDRESS;
    if (value->kind == NETTRACE_ARRAY || value->kind == NETTRACE_OBJECT) {
        text_append_char(writer->lines, value->kind == NETTRACE_ARRAY ? '[' : '{');
        write_members(writer, value, "", ", ");
        text_append_char(writer->lines, value->kind == NETTRACE_ARRAY ? ']' : '}');
    } else if (is_symbol) {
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
    } else {
        nettrace_value_format(value, writer->lines);
    }
}

static void write_activity(struct line_writer *writer, const char *field,
                           const struct nettrace_guid *id)
{
    if (nettrace_guid_is_zero(id) || ignores(writer, field))
        return;
    text_append_char(writer->lines, ' ');
    text_append(writer->lines, field);
    text_append_char(writer->lines, '=');
    write_symbol(writer, SYMBOL_ACTIVITY, id, sizeof *id);
}

static void write_entry(struct line_writer *writer, const struct thread_events *thread,
                        size_t index, struct text *lines)
{
    const struct stored_event *stored = thread->entries.items[index].event;
    const struct nettrace_type *type = stored->type;
    const struct nettrace_guid *ids = (const struct nettrace_guid *)stored->bytes;
    struct nettrace_event event = {.type = type,
                                   .payload = stored->bytes +
                                              (stored->has_activities ? 2 * sizeof *ids : 0),
                                   .payload_size = stored->payload_size};
    writer->lines = lines;
    write_symbol(writer, SYMBOL_THREAD, &thread->id, sizeof thread->id);
    text_append_char(writer->lines, ' ');
    text_append_safely(writer->lines, type->provider);
    text_append_char(writer->lines, '/');
    text_append_safely(writer->lines, type->name);
    if (!ignores(writer, "$version")) {
        text_append(writer->lines, " v");
        text_append_number(writer->lines, type->version, 10);
    }
    if (stored->has_activities) {
        write_activity(writer, "$activity", &ids[0]);
        write_activity(writer, "$related", &ids[1]);
    }

    struct error unused;
    bool decoded = nettrace_payload_decode(&writer->payload, &event, &unused);
    write_members(writer, &writer->payload.root, " ", " ");
    if (!decoded)
        text_append(writer->lines, " (the payload does not fit its layout)");
    else if (writer->payload.used < event.payload_size)
        text_format(writer->lines, " (%zu more bytes)", event.payload_size - writer->payload.used);
    text_append_char(writer->lines, '\n');
}

static void free_writer(struct line_writer *writer)
{
    for (size_t i = 0; i < SYMBOL_KIND_COUNT; i++)
        map_free(&writer->symbols[i]);
    nettrace_payload_free(&writer->payload);
}

static const struct stored_event *store_event(const struct nettrace_event *event,
                                              struct arena *arena)
{
    const struct nettrace_guid ids[] = {event->activity, event->related_activity};
    size_t ids_size =
        nettrace_guid_is_zero(&ids[0]) && nettrace_guid_is_zero(&ids[1]) ? 0 : sizeof ids;
    struct stored_event *stored =
        arena_allocate(arena, 1, sizeof *stored + ids_size + event->payload_size);
    if (!stored)
        return NULL;
    stored->type = event->type;
    stored->payload_size = event->payload_size;
    stored->has_activities = ids_size > 0;
    memcpy(stored->bytes, ids, ids_size);
    if (event->payload_size > 0)
        memcpy(stored->bytes + ids_size, event->payload, event->payload_size);
    return stored;
}

void normaliser_add(struct normaliser *normaliser, const struct nettrace_event *event)
{
    uint64_t id = names_contain(&normaliser->options.ignore, "$thread") ? 0 : event->thread;
    struct entry entry = {event->timestamp, normaliser->line_count,
                          store_event(event, &normaliser->arena)};
    const size_t *index =
        map_insert(&normaliser->thread_indexes, &id, sizeof id, normaliser->threads.count);
    bool is_added = index && entry.event;
    if (is_added && *index == normaliser->threads.count)
        is_added = ARRAY_PUSH(&normaliser->threads, (struct thread_events){.id = id});
    normaliser->failed |= !is_added;
    if (!is_added)
        return;
    struct thread_events *thread = &normaliser->threads.items[*index];
    thread->is_out_of_order |= entry.timestamp < thread->last_timestamp;
    thread->last_timestamp = entry.timestamp;
    normaliser->failed |= !ARRAY_PUSH(&thread->entries, entry);
    normaliser->line_count++;
}

static int compare_entries(const void *left_item, const void *right_item)
{
    const struct entry *left = left_item;
    const struct entry *right = right_item;
    if (left->timestamp != right->timestamp)
        return left->timestamp < right->timestamp ? -1 : 1;
    return left->arrival < right->arrival ? -1 : left->arrival > right->arrival;
}

// By their lines, each with symbols numbered as if it were the only thread. Lines are made only as
// far as the first that differs.
static int compare_contents(const struct thread_events *const threads[2])
{
    struct normaliser *normaliser = threads[0]->normaliser;
    struct line_writer writers[2] = {{.options = &normaliser->options},
                                     {.options = &normaliser->options}};
    struct text lines[2] = {0};
    int order = 0;
    for (size_t at = 0; order == 0 && (at == 0 || lines[0].length > 0); at++) {
        for (size_t i = 0; i < 2; i++) {
            text_truncate(&lines[i], 0);
            if (at < threads[i]->entries.count)
                write_entry(&writers[i], threads[i], at, &lines[i]);
        }
        order = strcmp(text_string(&lines[0]), text_string(&lines[1]));
    }
    for (size_t i = 0; i < 2; i++) {
        normaliser->failed |= lines[i].failed;
        text_free(&lines[i]);
        free_writer(&writers[i]);
    }
    return order;
}

static int compare_threads(const void *left_item, const void *right_item)
{
    const struct thread_events *const threads[] = {left_item, right_item};
    uint64_t first = threads[0]->normaliser->options.first_thread;
    if ((threads[0]->id == first) != (threads[1]->id == first))
        return threads[0]->id == first ? -1 : 1;
    int order = compare_contents(threads);
    return order != 0 ? order
                      : compare_entries(threads[0]->entries.items, threads[1]->entries.items);
}

bool normaliser_finish(struct normaliser *normaliser)
{
    normaliser->writer = arena_allocate(&normaliser->arena, 1, sizeof *normaliser->writer);
    if (normaliser->failed || !normaliser->writer)
        return false;
    normaliser->writer->options = &normaliser->options;
    ARRAY_FOR_EACH(struct thread_events, thread, &normaliser->threads) {
        thread->normaliser = normaliser;
        if (thread->is_out_of_order)
            ARRAY_SORT(&thread->entries, compare_entries);
    }
    ARRAY_SORT(&normaliser->threads, compare_threads);
    return !normaliser->failed;
}

void normaliser_append_line(void *context, struct text *lines)
{
    struct normaliser *normaliser = context;
    const struct thread_events *thread = &normaliser->threads.items[normaliser->next_thread];
    write_entry(normaliser->writer, thread, normaliser->next_entry++, lines);
    if (normaliser->next_entry == thread->entries.count) {
        normaliser->next_thread++;
        normaliser->next_entry = 0;
    }
}

void normaliser_free(struct normaliser *normaliser)
{
    if (normaliser->writer)
        free_writer(normaliser->writer);
    for (size_t i = 0; i < normaliser->threads.count; i++)
        free(normaliser->threads.items[i].entries.items);
    free(normaliser->threads.items);
    map_free(&normaliser->thread_indexes);
    arena_free(&normaliser->arena);
}

bool normaliser_append_all(struct normaliser *normaliser, struct text *lines)
{
    lines->failed |= !normaliser_finish(normaliser);
    for (size_t i = 0; i < normaliser->line_count && !lines->failed; i++)
        normaliser_append_line(normaliser, lines);
    return !lines->failed;
}
