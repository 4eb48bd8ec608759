#include "trace/normalise.h"

#include "nettrace/id_table.h"

#include <stdlib.h>
#include <string.h>

enum symbol_kind {
    SYMBOL_THREAD,
    SYMBOL_ADDRESS,
    SYMBOL_ACTIVITY,
    SYMBOL_VALUE,
};

struct normal_writer {
    const struct normalise_options *options;
    struct text *lines;
    struct id_table id_symbols[2]; // for threads and addresses
    struct map other_symbols[2];   // for activities and values
    struct nettrace_payload payload;
};

// What a line needs of an event. Its activity and related activity follow, if it has either, and
// then its payload.
struct kept_event {
    const struct nettrace_type *type;
    uint32_t payload_size;
    bool has_activities;
    uint8_t bytes[];
};

struct entry {
    uint64_t timestamp;
    size_t arrival;
    const struct kept_event *event;
};

struct normal_thread {
    struct normaliser *normaliser;
    uint64_t id;
    ARRAY_OF(struct entry) entries;
    bool is_out_of_order;
};

static bool ignores(const struct normal_writer *writer, const char *field)
{
    return names_contain(&writer->options->ignore, field);
}

static bool is_listed(const struct names *names, const struct nettrace_field *field)
{
    return names_contain(names, field->name) ||
           (field->former_name && names_contain(names, field->former_name));
}

static void write_symbol(struct normal_writer *writer, enum symbol_kind kind, size_t number)
{
    static const char *const names[] = {"thread#", "address#", "activity#", "value#"};
    writer->lines->failed |= number == 0;
    text_append(writer->lines, names[kind]);
    text_append_number(writer->lines, number, 10);
}

static void write_id_symbol(struct normal_writer *writer, enum symbol_kind kind, uint64_t id)
{
    struct id_table *symbols = &writer->id_symbols[kind];
    uint32_t number = id_table_get(symbols, id);
    if (number == ID_TABLE_NONE) {
        number = (uint32_t)id_table_count(symbols) + 1;
        number = id_table_put(symbols, id, number) ? number : 0;
    }
    write_symbol(writer, kind, number);
}

static void write_bytes_symbol(struct normal_writer *writer, enum symbol_kind kind, const void *key,
                               size_t size)
{
    struct map *symbols = &writer->other_symbols[kind - SYMBOL_ACTIVITY];
    const size_t *number = map_insert(symbols, key, size, symbols->count + 1);
    write_symbol(writer, kind, number ? *number : 0);
}

static void write_value(struct normal_writer *writer, const struct nettrace_value *value,
                        bool is_symbol);

static void write_members(struct normal_writer *writer, const struct nettrace_value *parent,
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

static void write_value(struct normal_writer *writer, const struct nettrace_value *value,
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
        write_bytes_symbol(writer, SYMBOL_VALUE, text_string(&key), key.length);
        text_free(&key);
    } else if (field->role == NETTRACE_ROLE_PATH && value->kind == NETTRACE_STRING &&
               value->string.length > 0) {
        text_append(writer->lines, "path");
    } else if (is_number && (is_address || field->role == NETTRACE_ROLE_THREAD)) {
        if (value->number == 0)
            text_append_char(writer->lines, '0');
        else
            write_id_symbol(writer, is_address ? SYMBOL_ADDRESS : SYMBOL_THREAD, value->number);
    } else {
        nettrace_value_format(value, writer->lines);
    }
}

static void write_activity(struct normal_writer *writer, const char *field,
                           const struct nettrace_guid *id)
{
    if (nettrace_guid_is_zero(id) || ignores(writer, field))
        return;
    text_append_char(writer->lines, ' ');
    text_append(writer->lines, field);
    text_append_char(writer->lines, '=');
    write_bytes_symbol(writer, SYMBOL_ACTIVITY, id, sizeof *id);
}

static void write_event(struct normal_writer *writer, uint64_t thread,
                        const struct nettrace_event *event)
{
    const struct nettrace_type *type = event->type;
    write_id_symbol(writer, SYMBOL_THREAD, thread);
    text_append_char(writer->lines, ' ');
    text_append_safely(writer->lines, type->provider);
    text_append_char(writer->lines, '/');
    text_append_safely(writer->lines, type->name);
    if (!ignores(writer, "$version")) {
        text_append(writer->lines, " v");
        text_append_number(writer->lines, type->version, 10);
    }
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

static void write_entry(struct normal_writer *writer, const struct normal_thread *thread,
                        size_t index, struct text *lines)
{
    const struct kept_event *kept = thread->entries.items[index].event;
    struct nettrace_event event = {
        .type = kept->type, .payload = kept->bytes, .payload_size = kept->payload_size};
    if (kept->has_activities) {
        memcpy(&event.activity, kept->bytes, sizeof event.activity);
        memcpy(&event.related_activity, kept->bytes + sizeof event.activity, sizeof event.activity);
        event.payload += 2 * sizeof event.activity;
    }
    writer->lines = lines;
    write_event(writer, thread->id, &event);
}

static void free_writer(struct normal_writer *writer)
{
    for (size_t i = 0; i < 2; i++) {
        id_table_clear(&writer->id_symbols[i]);
        map_free(&writer->other_symbols[i]);
    }
    nettrace_payload_free(&writer->payload);
}

static const struct kept_event *keep(const struct nettrace_event *event, struct arena *arena)
{
    const struct nettrace_guid ids[] = {event->activity, event->related_activity};
    size_t ids_size =
        nettrace_guid_is_zero(&ids[0]) && nettrace_guid_is_zero(&ids[1]) ? 0 : sizeof ids;
    struct kept_event *kept =
        arena_allocate(arena, 1, sizeof *kept + ids_size + event->payload_size);
    if (!kept)
        return NULL;
    kept->type = event->type;
    kept->payload_size = event->payload_size;
    kept->has_activities = ids_size > 0;
    memcpy(kept->bytes, ids, ids_size);
    if (event->payload_size > 0)
        memcpy(kept->bytes + ids_size, event->payload, event->payload_size);
    return kept;
}

static bool add_entry(struct normal_thread *thread, struct entry entry)
{
    size_t count = thread->entries.count;
    thread->is_out_of_order |=
        count > 0 && entry.timestamp < thread->entries.items[count - 1].timestamp;
    return ARRAY_PUSH(&thread->entries, entry);
}

void normaliser_add(struct normaliser *normaliser, const struct nettrace_event *event)
{
    uint64_t id = names_contain(&normaliser->options.ignore, "$thread") ? 0 : event->thread;
    struct entry entry = {event->timestamp, normaliser->line_count,
                          keep(event, &normaliser->arena)};
    const size_t *index =
        map_insert(&normaliser->thread_indexes, &id, sizeof id, normaliser->threads.count);
    bool is_added = index && entry.event;
    if (is_added && *index == normaliser->threads.count)
        is_added = ARRAY_PUSH(&normaliser->threads, (struct normal_thread){.id = id});
    if (is_added && add_entry(&normaliser->threads.items[*index], entry))
        normaliser->line_count++;
    else
        normaliser->failed = true;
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
static int compare_contents(const struct normal_thread *const threads[2])
{
    struct normaliser *normaliser = threads[0]->normaliser;
    struct normal_writer writers[2] = {{.options = &normaliser->options},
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
    const struct normal_thread *const threads[] = {left_item, right_item};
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
    ARRAY_FOR_EACH(struct normal_thread, thread, &normaliser->threads) {
        thread->normaliser = normaliser;
        if (thread->is_out_of_order)
            qsort(thread->entries.items, thread->entries.count, sizeof *thread->entries.items,
                  compare_entries);
    }
    if (normaliser->threads.count > 1)
        qsort(normaliser->threads.items, normaliser->threads.count,
              sizeof *normaliser->threads.items, compare_threads);
    return !normaliser->failed;
}

void normaliser_append_line(void *context, struct text *lines)
{
    struct normaliser *normaliser = context;
    const struct normal_thread *thread = &normaliser->threads.items[normaliser->next_thread];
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
