// Allocation ticks, allocation samples and finalizers.
#include "host/clr/heap.h"

#include <stdlib.h>

enum {
    ALLOCATION_TICK,
    ALLOCATION_SAMPLED,
    FINALIZERS_BEGIN,
    FINALIZERS_END,
    FINALIZE_OBJECT,
};

enum {
    BYTES_PER_TICK = 100 * 1024, // and the mean distance between samples
    LARGE_OBJECT_SIZE = 85000,
    ARRAY_OVERHEAD = 24,
    OBJECT_ALIGNMENT = 8,
};

#define KEYWORD_ALLOCATION_SAMPLING 0x80000000000

typedef struct {
    const void *address;
    uint64_t size;
    bool is_large; // as a number, AllocationKind
} allocation;

static eventpipe_event events[] = {
    [ALLOCATION_TICK] = {CLR_EVENT(10, 4, LEVEL_VERBOSE, CLR_KEYWORD_GC)},
    [ALLOCATION_SAMPLED] = {CLR_EVENT(303, 0, LEVEL_INFORMATIONAL, KEYWORD_ALLOCATION_SAMPLING)},
    [FINALIZERS_BEGIN] = {CLR_EVENT(14, 1, LEVEL_INFORMATIONAL, CLR_KEYWORD_GC), .no_stack = true},
    [FINALIZERS_END] = {CLR_EVENT(13, 1, LEVEL_INFORMATIONAL, CLR_KEYWORD_GC), .no_stack = true},
    [FINALIZE_OBJECT] = {CLR_EVENT(29, 0, LEVEL_VERBOSE, CLR_KEYWORD_GC), .no_stack = true},
};

static managed_type byte_array_type = CODE_CLASS(&code_core_library, "System.Byte[]");
static managed_type finalizable_type = CODE_CLASS(&code_agent, "EpConform.Agent.Finalizable");
static managed_type heap_type = CODE_CLASS(&code_agent, "EpConform.Agent.Heap");
static managed_method allocate_method = CODE_METHOD(&heap_type, "Allocate", "void  ()");

void heap_allocation_register(void)
{
    clr_add_events(events, COUNT_OF(events));
}

static void put_allocated_type(eventpipe_payload *payload)
{
    eventpipe_put_pointer(payload, (uintptr_t)&byte_array_type);
    heap_put_type_name(payload, &byte_array_type, "NULL");
}

static void count_towards_tick(const allocation *object)
{
    static uint64_t since_tick[2];
    uint64_t *amount = &since_tick[object->is_large];
    *amount += object->size;
    if (*amount < BYTES_PER_TICK)
        return;
    EVENTPIPE_PAYLOAD(payload, EVENTS_PAYLOAD_CAPACITY);
    eventpipe_put_u32(&payload, (uint32_t)*amount);
    eventpipe_put_u32(&payload, object->is_large);
    clr_put_instance(&payload);
    eventpipe_put_u64(&payload, *amount);
    put_allocated_type(&payload);
    eventpipe_put_u32(&payload, 0); // HeapIndex
    eventpipe_put_pointer(&payload, (uintptr_t)object->address);
    eventpipe_put_u64(&payload, object->size);
    eventpipe_write(&events[ALLOCATION_TICK], &payload);
    *amount = 0;
}

// Each byte is sampled with the same small chance, so the distance to the next one is geometric.
// Von Neumann's method draws it by comparisons alone, so the hosts need no libm.
static uint64_t draw_sample_distance(void)
{
    static unsigned short state[3];
    if (!(state[0] | state[1] | state[2]))
        memcpy(state, &(uint64_t){managed_now_ns() * UINT64_C(0x9E3779B97F4A7C15)}, sizeof state);
    uint64_t mean = BYTES_PER_TICK;
    for (uint64_t whole = 0;; whole++) {
        double fraction = erand48(state);
        bool run_is_odd = true;
        double last = fraction;
        double next = erand48(state);
        while (next < last) {
            run_is_odd = !run_is_odd;
            last = next;
            next = erand48(state);
        }
        if (run_is_odd)
            return whole * mean + (uint64_t)(fraction * (double)mean);
    }
}

// An object is sampled at most once. The distribution has no memory, so it may start afresh.
static void count_towards_sample(const allocation *object)
{
    if (!eventpipe_enabled(&events[ALLOCATION_SAMPLED]))
        return;
    uint64_t offset = draw_sample_distance();
    if (offset >= object->size)
        return;
    EVENTPIPE_PAYLOAD(payload, EVENTS_PAYLOAD_CAPACITY);
    eventpipe_put_u32(&payload, object->is_large);
    clr_put_instance(&payload);
    put_allocated_type(&payload);
    eventpipe_put_pointer(&payload, (uintptr_t)object->address);
    eventpipe_put_u64(&payload, object->size);
    eventpipe_put_u64(&payload, offset);
    eventpipe_write(&events[ALLOCATION_SAMPLED], &payload);
}

static void run_allocate(request *self)
{
    uint32_t count = request_number(self, "count", 1, 0, REQUEST_MAX_COUNT);
    uint32_t bytes = request_number(self, "bytes", 1000, 0, HEAP_LARGEST_ARRAY);
    if (!request_accept(self))
        return;
    MANAGED_CALL(&allocate_method);
    size_t size = (bytes + ARRAY_OVERHEAD + OBJECT_ALIGNMENT - 1) & ~(OBJECT_ALIGNMENT - 1U);
    for (uint32_t i = 0; i < count; i++) {
        void *array = calloc(1, size);
        if (!array) {
            request_error(self, "out of memory");
            return;
        }
        allocation object = {array, size, size >= LARGE_OBJECT_SIZE};
        count_towards_tick(&object);
        count_towards_sample(&object);
        free(array);
        managed_safepoint();
    }
}

void heap_finalize(const char *objects, uint32_t count)
{
    clr_write_instance_only(NULL, &events[FINALIZERS_BEGIN]);
    for (uint32_t i = 0; i < count && !host.is_aot; i++) {
        EVENTPIPE_PAYLOAD(payload, 18);
        eventpipe_put_pointer(&payload, (uintptr_t)&finalizable_type);
        eventpipe_put_pointer(&payload, (uintptr_t)objects + (uintptr_t)i * 3 * sizeof(void *));
        clr_put_instance(&payload);
        eventpipe_write(&events[FINALIZE_OBJECT], &payload);
        managed_safepoint();
    }
    EVENTPIPE_PAYLOAD(end, 6);
    eventpipe_put_u32(&end, count);
    clr_put_instance(&end);
    eventpipe_write(&events[FINALIZERS_END], &end);
}

const verb allocation_verbs[] = {{"allocate", run_allocate}, {0}};
