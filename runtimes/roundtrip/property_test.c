// What the reference writes, the harness reads back equal. Event types and events are drawn from
// a seed, so the check draws each event again rather than remembering it.
#include "roundtrip/readback.h"

#include <criterion/criterion.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

enum {
    SEEDS = 6,
    TYPES = 12,
    THREADS = 3,
    EVENTS_PER_THREAD = 2500,
    MAX_FIELDS = 4,
    MAX_DEPTH = 3,
    PAYLOAD_ROOM = 32768,
};

typedef struct {
    const eventpipe_event *type;
    eventpipe_guid activity;
    eventpipe_guid related;
    size_t frame_count;
    uintptr_t frames[EVENTPIPE_MAX_FRAMES];
    eventpipe_payload payload;
    uint8_t storage[PAYLOAD_ROOM];
} drawn_event;

typedef struct {
    uint64_t state;
    uint64_t thread_id;
    size_t checked;
} writer;

static const struct {
    eventpipe_type type;
    enum nettrace_encoding encoding;
    size_t size;
} kinds[] = {
    {EVENTPIPE_TYPE_BOOLEAN, NETTRACE_AS_BOOL, 4},
    {EVENTPIPE_TYPE_CHAR, NETTRACE_AS_CHARACTER, 2},
    {EVENTPIPE_TYPE_INT8, NETTRACE_AS_SIGNED, 1},
    {EVENTPIPE_TYPE_UINT16, NETTRACE_AS_UNSIGNED, 2},
    {EVENTPIPE_TYPE_INT32, NETTRACE_AS_SIGNED, 4},
    {EVENTPIPE_TYPE_UINT64, NETTRACE_AS_UNSIGNED, 8},
    {EVENTPIPE_TYPE_DOUBLE, NETTRACE_AS_REAL, 8},
    {EVENTPIPE_TYPE_GUID, NETTRACE_AS_GUID, 16},
    {EVENTPIPE_TYPE_STRING, NETTRACE_AS_STRING, 0},
    {EVENTPIPE_TYPE_OBJECT, NETTRACE_AS_OBJECT, 0},
};
static const char *const words[] = {"a", "Name", "\xC3\xA9t\xC3\xA9", "\xF0\x9F\x98\x80"};

static eventpipe_event types[TYPES];
static eventpipe_field field_store[TYPES * 400];
static size_t fields_used;
static _Thread_local const drawn_event *being_written;

static void start(void)
{
    readback_start((eventpipe_system){0});
}

TestSuite(property, .init = start, .fini = readback_finish, .timeout = 120);

static uint64_t draw(uint64_t *state)
{
    *state = *state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return *state ^ *state >> 29;
}

static size_t draw_below(uint64_t *state, size_t limit)
{
    return (size_t)((draw(state) >> 16) % limit);
}

static size_t kind_of(const eventpipe_field *field)
{
    eventpipe_type type = field->type == EVENTPIPE_TYPE_ARRAY ? field->element_type : field->type;
    size_t kind = 0;
    while (kinds[kind].type != type)
        kind++;
    return kind;
}

static const eventpipe_field *draw_fields(uint64_t *state, int depth, size_t *count)
{
    *count = 1 + draw_below(state, MAX_FIELDS);
    eventpipe_field *fields = &field_store[fields_used];
    fields_used += *count;
    for (size_t i = 0; i < *count; i++) {
        eventpipe_type type = kinds[draw_below(state, COUNT_OF(kinds) - (depth == MAX_DEPTH))].type;
        fields[i] = (eventpipe_field){.name = words[i], .type = type};
        if (type == EVENTPIPE_TYPE_OBJECT)
            fields[i].fields = draw_fields(state, depth + 1, &fields[i].field_count);
        if (draw_below(state, 6) == 0) {
            fields[i].element_type = type;
            fields[i].type = EVENTPIPE_TYPE_ARRAY;
        }
    }
    return fields;
}

static void draw_types(uint64_t *state)
{
    fields_used = 0;
    for (uint32_t i = 0; i < TYPES; i++) {
        types[i] = (eventpipe_event){.id = i, .name = words[draw_below(state, COUNT_OF(words))]};
        types[i].version = (uint32_t)draw_below(state, 4);
        types[i].level = (uint32_t)draw_below(state, 6);
        types[i].keywords = draw(state);
        types[i].opcode = (uint8_t)(draw_below(state, 3) * 100);
        types[i].no_stack = draw_below(state, 3) == 0;
        types[i].fields = draw_fields(state, 1, &types[i].field_count);
    }
}

static void draw_values(uint64_t *state, eventpipe_payload *out, const eventpipe_field *fields,
                        size_t count)
{
    for (const eventpipe_field *field = fields; field < fields + count; field++) {
        size_t kind = kind_of(field);
        size_t items = field->type == EVENTPIPE_TYPE_ARRAY ? draw_below(state, 4) : 1;
        if (field->type == EVENTPIPE_TYPE_ARRAY)
            eventpipe_put_u16(out, (uint16_t)items);
        while (items--) {
            if (kinds[kind].type == EVENTPIPE_TYPE_STRING)
                eventpipe_put_string(out, words[draw_below(state, COUNT_OF(words))]);
            draw_values(state, out, field->fields, field->field_count);
            for (size_t i = 0; i < kinds[kind].size; i++)
                eventpipe_put_u8(out, (uint8_t)draw(state));
        }
    }
}

// Stacks and ids often repeat, so that both the interned and the new ones are covered.
static void draw_event(uint64_t *state, drawn_event *event)
{
    event->type = &types[draw_below(state, TYPES)];
    event->activity = (eventpipe_guid){{[0] = (uint8_t)draw_below(state, 3)}};
    event->related = (eventpipe_guid){{[15] = draw_below(state, 8) == 0}};
    bool common_stack = draw_below(state, 2);
    event->frame_count = draw_below(state, common_stack ? 4 : EVENTPIPE_MAX_FRAMES + 1);
    for (size_t i = 0; i < event->frame_count; i++)
        event->frames[i] = common_stack ? i + 1 : (uintptr_t)draw(state);
    if (event->type->no_stack)
        event->frame_count = 0;
    event->payload = (eventpipe_payload){event->storage, sizeof event->storage, 0};
    draw_values(state, &event->payload, event->type->fields, event->type->field_count);
}

static size_t walk_stack(uintptr_t *frames, size_t capacity)
{
    (void)capacity;
    memcpy(frames, being_written->frames, being_written->frame_count * sizeof *frames);
    return being_written->frame_count;
}

static void *write_events(void *argument)
{
    writer *self = argument;
    uint64_t state = self->state;
    drawn_event event;
    self->thread_id = eventpipe_thread_id();
    being_written = &event;
    for (int i = 0; i < EVENTS_PER_THREAD; i++) {
        draw_event(&state, &event);
        eventpipe_set_activity_id(&event.activity);
        eventpipe_write_with_activity(event.type, &event.payload, NULL,
                                      event.related.bytes[15] ? &event.related : NULL);
    }
    being_written = NULL;
    return NULL;
}

static void expect_layout(const struct nettrace_field *object, const eventpipe_field *fields,
                          size_t count)
{
    cr_assert_eq(object->member_count, count);
    for (size_t i = 0; i < count; i++) {
        const struct nettrace_field *read = &object->members[i];
        cr_assert_str_eq(read->name, fields[i].name);
        cr_assert_eq(read->encoding == NETTRACE_AS_ARRAY, fields[i].type == EVENTPIPE_TYPE_ARRAY);
        if (read->encoding == NETTRACE_AS_ARRAY)
            read = read->members;
        cr_assert_eq(read->encoding, kinds[kind_of(&fields[i])].encoding);
        if (read->encoding == NETTRACE_AS_OBJECT)
            expect_layout(read, fields[i].fields, fields[i].field_count);
    }
}

static void expect_type(const struct nettrace_type *read)
{
    cr_assert_lt(read->id, TYPES);
    const eventpipe_event *type = &types[read->id];
    cr_assert_str_eq(read->name, type->name);
    cr_assert(read->version == type->version && read->level == type->level);
    cr_assert(read->keywords == type->keywords && read->opcode == type->opcode);
    expect_layout(&read->payload, type->fields, type->field_count);
}

static bool is_next_event(writer *self, const struct nettrace_event *read)
{
    drawn_event event;
    draw_event(&self->state, &event);
    if (read->type->id != event.type->id || read->sequence != ++self->checked)
        return false;
    if (read->capture_thread != self->thread_id || read->payload_size != event.payload.size)
        return false;
    if (memcmp(read->payload, event.storage, event.payload.size) != 0)
        return false;
    if (memcmp(&read->activity, &event.activity, sizeof event.activity) != 0 ||
        memcmp(&read->related_activity, &event.related, sizeof event.related) != 0)
        return false;
    bool same_stack = read->stack_depth == event.frame_count;
    for (size_t i = 0; same_stack && i < event.frame_count; i++)
        same_stack = read->stack[i] == event.frames[i];
    return same_stack;
}

static void expect_trace(const struct test_trace *trace, writer *writers, uint64_t seed)
{
    for (size_t i = 0; i < trace->summary->types.count; i++) {
        if (strcmp(trace->summary->types.items[i]->provider, "Drawn") == 0)
            expect_type(trace->summary->types.items[i]);
    }
    for (writer *self = writers; self < writers + THREADS; self++) {
        for (size_t i = 0; i < trace->events.count; i++) {
            const struct nettrace_event *read = &trace->events.items[i];
            if (read->thread == self->thread_id && !is_next_event(self, read))
                cr_assert_fail("seed %d: event %zu of a thread differs", (int)seed, self->checked);
        }
        cr_assert_eq(self->checked, EVENTS_PER_THREAD);
    }
}

Test(property, what_is_written_is_read_back)
{
    testing_walk_stack = walk_stack;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        uint64_t state = seed;
        draw_types(&state);
        eventpipe_provider *provider =
            eventpipe_provider_register("Drawn", types, TYPES, NULL, NULL);
        cr_assert_not_null(provider);
        uint64_t session = readback_begin("trace", "Drawn::5", 256, seed % 2);

        writer writers[THREADS];
        pthread_t threads[THREADS];
        for (int i = 0; i < THREADS; i++) {
            writers[i] = (writer){.state = draw(&state)};
            cr_assert_eq(pthread_create(&threads[i], NULL, write_events, &writers[i]), 0);
        }
        for (int i = 0; i < THREADS; i++)
            pthread_join(threads[i], NULL);
        // Events that were written must outlive their provider.
        eventpipe_provider_unregister(provider);
        expect_trace(readback_end(session, "trace"), writers, seed);
    }
}
