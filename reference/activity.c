// An activity id spells the activity's path, such as //1/4/2, in the nibbles of its first 12
// bytes, high nibble first. The last 4 bytes are a checksum that includes the process id.
//
//     0         the end of the path
//     1 to A    that number
//     B         the next number is a serial under this ancestor: the full path did not fit
//     C to F    a number in the next 1 to 4 whole bytes, little-endian. After a C in a high
//               nibble, the low nibble holds bits 8 to 11.
#include "writer.h"

#include <string.h>
#include <unistd.h>

enum {
    PATH_NIBBLES = 24,
    LARGEST_IMMEDIATE = 0xA,
    OVERFLOW_PREFIX = 0xB,
    ONE_BYTE_FOLLOWS = 0xC,
    MAX_DEPTH = 100,
    CHECKSUM_SALT = 0x599D99AD,
};

// Every path starts with //1, the one application domain.
static eventpipe_activity root = {.id = {{0x10}}, .path_nibbles = 1};

// `path_nibbles` goes on counting past the end, which marks the path as too long.
static void put_nibble(eventpipe_activity *activity, uint32_t nibble)
{
    uint32_t at = activity->path_nibbles++;
    if (at < PATH_NIBBLES)
        activity->id.bytes[at / 2] |= (uint8_t)(at % 2 ? nibble : nibble << 4);
}

static void put_number(eventpipe_activity *activity, uint32_t number, bool overflow)
{
    if (number && number <= LARGEST_IMMEDIATE && !overflow) {
        put_nibble(activity, number);
        return;
    }
    if (overflow)
        put_nibble(activity, OVERFLOW_PREFIX);
    bool starts_byte = activity->path_nibbles % 2 == 0;
    bool short_form = starts_byte && number < 0x1000;
    uint32_t width = short_form || number <= 0xFF ? 1
                     : number <= 0xFFFF           ? 2
                     : number <= 0xFFFFFF         ? 3
                                                  : 4;
    put_nibble(activity, ONE_BYTE_FOLLOWS + width - 1);
    if (starts_byte)
        put_nibble(activity, short_form ? number >> 8 : 0);
    for (; width; width--, number >>= 8) {
        put_nibble(activity, number >> 4 & 0xF);
        put_nibble(activity, number & 0xF);
    }
}

// Gives `activity` the ancestor's path and its next child number, and says whether that fits.
static bool extend(eventpipe_activity *activity, eventpipe_activity *ancestor, bool overflow)
{
    activity->id = ancestor->id;
    activity->path_nibbles = ancestor->path_nibbles;
    put_number(activity, __atomic_add_fetch(&ancestor->last_child, 1, __ATOMIC_RELAXED), overflow);
    return activity->path_nibbles <= PATH_NIBBLES;
}

static void put_checksum(eventpipe_guid *id)
{
    uint32_t sum = CHECKSUM_SALT;
    for (unsigned i = 0; i < PATH_NIBBLES / 2; i++)
        sum += (uint32_t)id->bytes[i] << (8 * (i % 4));
    eventpipe_payload checksum = {id->bytes, sizeof id->bytes, PATH_NIBBLES / 2};
    eventpipe_put_u32(&checksum, sum ^ (uint32_t)getpid());
}

static void assign_id(eventpipe_activity *activity)
{
    eventpipe_activity *ancestor = activity->parent ? activity->parent : &root;
    if (!extend(activity, ancestor, false)) {
        // The prefix and a small serial take up to five nibbles. The root always has room.
        while (ancestor->path_nibbles + 5 > PATH_NIBBLES || !extend(activity, ancestor, true))
            ancestor = ancestor->parent ? ancestor->parent : &root;
        // Its children take a serial too, since nothing may follow one.
        activity->path_nibbles = PATH_NIBBLES + 1;
    }
    put_checksum(&activity->id);
}

void eventpipe_activity_start(eventpipe_activity *activity)
{
    eventpipe_activity *parent = ep_this_writer.activity;
    *activity = (eventpipe_activity){.parent = parent, .depth = parent ? parent->depth + 1 : 0};
    if (activity->depth > MAX_DEPTH) {
        // Its events stay under the deepest activity that has an id.
        ep_this_writer.activity = activity;
        return;
    }
    activity->related = ep_this_writer.activity_id;
    assign_id(activity);
    eventpipe_activity_switch(activity);
}

void eventpipe_activity_stop(eventpipe_activity *activity)
{
    ep_this_writer.activity = activity->parent;
    if (activity->depth <= MAX_DEPTH)
        eventpipe_set_activity_id(&activity->related);
}

eventpipe_activity *eventpipe_activity_switch(eventpipe_activity *activity)
{
    eventpipe_activity *previous = ep_this_writer.activity;
    ep_this_writer.activity = activity;
    eventpipe_set_activity_id(activity ? &activity->id : NULL);
    return previous;
}

eventpipe_guid eventpipe_activity_id(void)
{
    return ep_this_writer.activity_id;
}

void eventpipe_set_activity_id(const eventpipe_guid *id)
{
    static const eventpipe_guid none;
    ep_this_writer.activity_id = id ? *id : none;
    ep_this_writer.has_activity = id && memcmp(id, &none, sizeof none) != 0;
}
