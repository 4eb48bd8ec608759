// Heap snapshots, as dotnet-gcdump asks for them: one collection, inside which bulk events list the
// types, roots, objects and references of the heap. The heap is the chain that `retain` builds.
#include "host/clr/heap.h"

#include <stdlib.h>

enum {
    BULK_TYPE,
    BULK_ROOT_EDGE,
    BULK_NODE,
    BULK_EDGE,
    BULK_STATIC_ROOT,
};

enum {
    KEYWORD_TYPE = 0x80000,
    KEYWORD_HEAP_DUMP = 0x100000,
    KEYWORD_HEAP_COLLECT = 0x800000,
    ITEMS_PER_EVENT = 2040,
    ROOT_KIND_HANDLE = 2,
};

typedef struct node {
    const struct node *next;
    void *header[2]; // makes it as large as the smallest object
} node;

// Items that go out ITEMS_PER_EVENT at a time, each event numbered from 0.
typedef struct {
    const eventpipe_event *event;
    uint32_t index;
    uint32_t count;
    eventpipe_payload payload;
    uint8_t storage[EVENTPIPE_MAX_PAYLOAD];
} bulk;

#define SNAPSHOT_EVENT(id, keyword) CLR_EVENT(id, 0, LEVEL_INFORMATIONAL, keyword), .no_stack = true

static eventpipe_event events[] = {
    [BULK_TYPE] = {SNAPSHOT_EVENT(15, KEYWORD_TYPE)},
    [BULK_ROOT_EDGE] = {SNAPSHOT_EVENT(16, KEYWORD_HEAP_DUMP)},
    [BULK_NODE] = {SNAPSHOT_EVENT(18, KEYWORD_HEAP_DUMP)},
    [BULK_EDGE] = {SNAPSHOT_EVENT(19, KEYWORD_HEAP_DUMP)},
    [BULK_STATIC_ROOT] = {SNAPSHOT_EVENT(38, KEYWORD_HEAP_DUMP)},
};

static managed_type node_type = CODE_CLASS(&code_agent, "EpConform.Agent.Node");
static managed_type statics_type = CODE_CLASS(&code_core_library, "System.Object[]");

// The object that holds the static fields, and that a handle keeps alive. Its one field is
// Heap.retained. Only a running thread changes it, so it holds still while the world is stopped.
static node statics;
static node *retained_storage;
static atomic_bool snapshots_allowed;

void heap_snapshot_register(void)
{
    clr_add_events(events, COUNT_OF(events));
}

void heap_snapshot_allow(void)
{
    snapshots_allowed = true;
}

static void bulk_flush(bulk *self)
{
    if (self->count == 0)
        return;
    eventpipe_payload header = {self->storage, sizeof self->storage, 0};
    eventpipe_put_u32(&header, self->index++);
    eventpipe_put_u32(&header, self->count);
    eventpipe_write(self->event, &self->payload);
    self->count = 0;
}

// Returns where the next item goes.
static eventpipe_payload *bulk_add(bulk *self)
{
    if (self->count == ITEMS_PER_EVENT)
        bulk_flush(self);
    if (self->count++ == 0) {
        self->payload = (eventpipe_payload){self->storage, sizeof self->storage, 0};
        eventpipe_put_u64(&self->payload, 0); // Index and Count, once they are known
        clr_put_instance(&self->payload);
    }
    return &self->payload;
}

static void write_types(void)
{
    const managed_type *types[] = {&statics_type, &node_type};
    EVENTPIPE_PAYLOAD(payload, EVENTS_PAYLOAD_CAPACITY);
    eventpipe_put_u32(&payload, COUNT_OF(types));
    clr_put_instance(&payload);
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        events_put_id(&payload, types[i]);
        events_put_id(&payload, &types[i]->assembly->module);
        eventpipe_put_u32(&payload, 0); // TypeNameID
        eventpipe_put_u32(&payload, 0); // Flags
        eventpipe_put_u8(&payload, types[i]->element_type);
        heap_put_type_name(&payload, types[i], "");
        eventpipe_put_u32(&payload, 0); // TypeParameterCount
    }
    eventpipe_write(&events[BULK_TYPE], &payload);
}

static void write_static_root(void)
{
    EVENTPIPE_PAYLOAD(payload, EVENTS_PAYLOAD_CAPACITY);
    eventpipe_put_u32(&payload, 1);
    events_put_id(&payload, &code_domain);
    clr_put_instance(&payload);
    events_put_id(&payload, &statics.next);
    events_put_id(&payload, statics.next);
    events_put_id(&payload, &node_type);
    eventpipe_put_u32(&payload, 0); // Flags
    eventpipe_put_string(&payload, "retained");
    eventpipe_write(&events[BULK_STATIC_ROOT], &payload);
}

static void write_root_edge(bulk *roots)
{
    eventpipe_payload *item = bulk_add(roots);
    eventpipe_put_pointer(item, (uintptr_t)&statics);
    eventpipe_put_u8(item, ROOT_KIND_HANDLE);
    eventpipe_put_u32(item, 0); // GCRootFlag
    eventpipe_put_pointer(item, (uintptr_t)&retained_storage);
    bulk_flush(roots);
}

// Edges carry no source: readers hand them out to the nodes in order, by each node's EdgeCount.
static void write_graph(bulk *nodes, bulk *edges)
{
    for (const node *object = &statics; object; object = object->next) {
        eventpipe_payload *item = bulk_add(nodes);
        eventpipe_put_pointer(item, (uintptr_t)object);
        eventpipe_put_u64(item, sizeof *object);
        events_put_id(item, object == &statics ? &statics_type : &node_type);
        eventpipe_put_u64(item, object->next != NULL);
        if (object->next) {
            item = bulk_add(edges);
            eventpipe_put_pointer(item, (uintptr_t)object->next);
            eventpipe_put_u32(item, 0); // ReferencingFieldID
        }
    }
    bulk_flush(nodes);
    bulk_flush(edges);
}

// Only the thread that has stopped the world gets here, so the large buffers can be static.
static void write_snapshot(void)
{
    static bulk first, second;
    write_types();
    if (statics.next && !host.is_aot)
        write_static_root();
    first = (bulk){.event = &events[BULK_ROOT_EDGE]};
    write_root_edge(&first);
    first = (bulk){.event = &events[BULK_NODE]};
    second = (bulk){.event = &events[BULK_EDGE]};
    write_graph(&first, &second);
}

void heap_snapshot_on_request(void *context, const eventpipe_provider_change *change)
{
    (void)context;
    if (snapshots_allowed && change->starting && (change->session_keywords & KEYWORD_HEAP_COLLECT))
        host.collect(&(gc_request){.generation = GC_OLDEST_GENERATION, .inspect = write_snapshot});
}

static void run_retain(request *self)
{
    uint32_t count = request_number(self, "count", 1, 0, GC_MAX_OBJECTS);
    if (!request_accept(self))
        return;
    node *chain = calloc(count + 1, sizeof *chain);
    if (!chain) {
        request_error(self, "out of memory");
        return;
    }
    for (uint32_t i = 1; i < count; i++)
        chain[i - 1].next = &chain[i];
    statics.next = count > 0 ? chain : NULL;
    free(retained_storage);
    retained_storage = chain;
}

const verb snapshot_verbs[] = {{"retain", run_retain}, {0}};
