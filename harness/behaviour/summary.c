#include "behaviour/summary.h"

#include "base/number.h"
#include "behaviour/schema_summary.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_DECODED = 25000, // events of one name; if there are more, they are only counted
    MOST_KEYS = 64,       // by which one event's fields are told apart
    ORDER_WINDOW = 4,
    MOST_NEIGHBOURS = 32, // of one event
    LEAST_HASH_CODE = 100000,
    LEAST_TIME = 10, // in a field's own units; one page fault can double a shorter time
};

#define FRAMEWORK "framework code"

// Another event, and how often this one came just before it on a thread, or just after.
struct neighbour {
    size_t index;
    uint64_t before, after;
};

struct event_summary {
    size_t index;
    const struct nettrace_type *type; // its first
    uint64_t count, stack_count;
    uint64_t first_time, first_thread;
    size_t key_count;
    ARRAY_OF(struct neighbour) neighbours; // those whose names sort after its own
    struct text lines;                     // its `s` and `a` lines
};

struct visit {
    struct trace_summary *summary;
    struct event_summary *event;
    uint64_t timestamp, since_previous; // on its thread; 0 for the first
    bool is_about_code, is_framework;   // the object is about code or a type, and whose that is
    bool measures_process;              // it is one of the framework's counters or instruments
    bool is_incidental; // the state of the heap decides which such events or items there are
};

static struct event_summary *find_event(struct trace_summary *summary,
                                        const struct nettrace_type *type)
{
    while (summary->event_of_type.count <= type->index) {
        if (!ARRAY_PUSH(&summary->event_of_type, 0))
            return NULL;
    }
    size_t *known = &summary->event_of_type.items[type->index];
    if (*known == 0) {
        struct text *key = &summary->path;
        text_truncate(key, 0);
        text_format(key, "%s\n%s", type->provider, type->name);
        struct event_summary event = {summary->events.count, type, .first_time = UINT64_MAX};
        const size_t *index =
            map_insert(&summary->events_by_name, key->bytes, key->length, event.index);
        if (!index || (*index == event.index && !ARRAY_PUSH(&summary->events, event)))
            return NULL;
        *known = *index + 1;
    }
    return &summary->events.items[*known - 1];
}

static struct field_name name_of(const struct visit *visit, const char *path,
                                 enum observed_role role)
{
    return (struct field_name){visit->event->index, visit->event->type->name, path,
                               text_string(&visit->summary->where), role};
}

static bool is_figure(const struct nettrace_value *value)
{
    double unused;
    if (value->kind == NETTRACE_STRING)
        return value->string.length == 0 || number_parse_real(value->string.bytes, &unused);
    return value->kind <= NETTRACE_REAL;
}

static enum observed_role role_of(const struct visit *visit, const struct nettrace_value *value)
{
    static const enum observed_role roles[] = {
        [NETTRACE_ROLE_ADDRESS] = OBSERVED_ADDRESS, [NETTRACE_ROLE_THREAD] = OBSERVED_THREAD,
        [NETTRACE_ROLE_VARIES] = OBSERVED_VARIES,   [NETTRACE_ROLE_MACHINE] = OBSERVED_MACHINE,
        [NETTRACE_ROLE_VERSION] = OBSERVED_VERSION, [NETTRACE_ROLE_CLOCK] = OBSERVED_CLOCK};
    enum nettrace_role role = value->field->role;
    if (value->kind == NETTRACE_POINTER && !nettrace_role_varies(role))
        return OBSERVED_ADDRESS;
    if (role < COUNT_OF(roles) && roles[role])
        return roles[role];
    bool is_name = value->kind == NETTRACE_STRING && role != NETTRACE_ROLE_BUILD;
    enum observed_role of_build = is_name ? OBSERVED_NAMES : OBSERVED_BUILD;
    if (role == NETTRACE_ROLE_HEAP)
        return value->field->names ? OBSERVED_USUAL : of_build;
    if (value->field->encoding == NETTRACE_AS_FILE_TIME)
        return OBSERVED_CLOCK;
    if ((visit->measures_process && is_figure(value)) ||
        strcmp(value->field->name, "IntervalSec") == 0)
        return OBSERVED_VARIES;
    if (visit->is_about_code)
        return visit->is_framework ? of_build : OBSERVED_OWN;
    if (role == NETTRACE_ROLE_BUILD)
        return OBSERVED_BUILD;
    return visit->is_incidental ? OBSERVED_USUAL : OBSERVED_EXACT;
}

// A duration varies from run to run, but its ratio to the trace's clock shows a change of unit.
static void add_ratio(const struct visit *visit, const struct nettrace_value *value,
                      const char *where, uint64_t ticks)
{
    double time = value->kind == NETTRACE_REAL ? value->real : (double)value->number;
    struct field_name name = name_of(visit, text_string(&visit->summary->path), OBSERVED_CLOCK);
    name.where = where;
    if (ticks > 0 && time > 0)
        field_summaries_add(
            &visit->summary->fields, name,
            &(struct nettrace_value){value->field, NETTRACE_REAL, .real = time / (double)ticks});
}

static bool is_framework_name(const char *name)
{
    static const char *const prefixes[] = {"System.", "Microsoft.",   "Internal.",
                                           "Interop", "dynamicClass", "<"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        if (text_starts_with(name, prefixes[i]))
            return true;
    }
    return false;
}

// How many there are of an event that describes the heap depends on the heap too.
static enum observed_role role_of_count(const struct nettrace_type *type)
{
    FOR_EACH(const struct nettrace_field, field, type->payload.members,
             type->payload.member_count) {
        if (field->role == NETTRACE_ROLE_HEAP)
            return OBSERVED_VARIES;
    }
    return type->self_describing && !is_framework_name(type->provider) ? OBSERVED_EXACT
                                                                       : OBSERVED_BUILD;
}

// A whole method is written as "RESULT [ASSEMBLY] TYPE::NAME(PARAMETERS)".
static const char *type_in_origin(const char *origin)
{
    const char *end = strstr(origin, "::"), *type = origin;
    for (const char *at = origin; end && at < end; at++)
        type = at[0] == ']' && at[1] == ' ' ? at + 2 : type;
    return type;
}

// EventSource, its counters, metrics and the DiagnosticSource bridge put many things in one event,
// and name the thing in such a field.
static bool is_key(const struct visit *visit, const struct nettrace_value *member)
{
    static const char *const keys[] = {"Name", "Key", "EventName", "instrumentName", NULL};
    return member->kind == NETTRACE_STRING && visit->event->type->self_describing &&
           keys[text_index_in(member->field->name, keys)];
}

static bool is_framework_counter(const struct visit *visit, const struct nettrace_value *object,
                                 const struct nettrace_value *key)
{
    const struct nettrace_value *meter = nettrace_value_find(object, "meterName");
    if (meter && meter->kind == NETTRACE_STRING)
        return is_framework_name(meter->string.bytes);
    return strcmp(key->field->name, "Name") == 0 && is_framework_name(visit->event->type->provider);
}

static void add_key(const struct visit *visit, const struct nettrace_value *key)
{
    struct trace_summary *summary = visit->summary;
    struct text *where = &summary->where;
    size_t length = where->length;
    text_format(where, "%s%s=", length ? ", " : "", key->field->name);
    field_summaries_append_text(&summary->fields, key->string.bytes, where);
    // The maps' other keys hold a line break, and these do not.
    size_t whole = where->length, count = summary->events_by_name.count;
    text_format(where, "\t%zu", visit->event->index);
    bool is_allowed = map_find(&summary->events_by_name, where->bytes, where->length) ||
                      (visit->event->key_count < MOST_KEYS &&
                       map_insert(&summary->events_by_name, where->bytes, where->length, 0));
    visit->event->key_count += summary->events_by_name.count - count;
    text_truncate(where, is_allowed ? whole : length);
}

static void add_value(struct visit visit, const struct nettrace_value *value);

static void add_member(const struct visit *visit, const struct nettrace_value *member)
{
    struct text *path = &visit->summary->path;
    size_t length = path->length;
    text_append(path, length > 0 && *member->field->name ? "." : "");
    text_append(path, member->field->name);
    add_value(*visit, member);
    text_truncate(path, length);
}

static void add_object(struct visit visit, const struct nettrace_value *object)
{
    struct text *where = &visit.summary->where;
    size_t length = where->length;
    const struct nettrace_value *key = NULL;
    FOR_EACH(const struct nettrace_value, member, object->children.items, object->children.count) {
        if (member->field->role == NETTRACE_ROLE_ORIGIN && member->kind == NETTRACE_STRING) {
            visit.is_about_code = true;
            visit.is_framework |= is_framework_name(type_in_origin(member->string.bytes));
        }
        key = !key && is_key(&visit, member) ? member : key;
    }
    if (key) {
        add_member(&visit, key);
        add_key(&visit, key);
        visit.measures_process |= is_framework_counter(&visit, object, key);
    } else if (visit.is_framework && length == 0) {
        text_append(where, FRAMEWORK);
    }
    FOR_EACH(const struct nettrace_value, member, object->children.items, object->children.count) {
        if (member != key)
            add_member(&visit, member);
    }
    text_truncate(where, length);
}

static void add_array(const struct visit *visit, const struct nettrace_value *array)
{
    struct trace_summary *summary = visit->summary;
    // Otherwise another field, or the layout, has the length.
    if (array->field->length != NETTRACE_LENGTH_IN_FIELD &&
        array->field->length != NETTRACE_LENGTH_FIXED) {
        size_t length = summary->path.length;
        text_append(&summary->path, ".$length");
        field_summaries_add_number(&summary->fields,
                                   name_of(visit, text_string(&summary->path), OBSERVED_EXACT),
                                   array->children.count);
        text_truncate(&summary->path, length);
    }
    struct visit inside = *visit;
    inside.is_incidental |= array->field->role == NETTRACE_ROLE_VARIES;
    FOR_EACH(const struct nettrace_value, item, array->children.items, array->children.count)
        add_value(inside, item);
}

static bool is_library_id(const struct visit *visit, const struct nettrace_value *value)
{
    const struct nettrace_type *type = visit->event->type;
    const char *name = value->field->name;
    bool is_library =
        is_framework_name(type->provider) || text_starts_with(type->provider, "Microsoft-");
    return type->self_describing && is_library &&
           (text_ends_with(name, "Id") || text_ends_with(name, "ID") || strcmp(name, "id") == 0);
}

// The libraries give an object's hash code as its id, and that depends on all that was hashed
// before. Smaller numbers come from counters, and mean the same in every run.
static void add_library_id(const struct visit *visit, const struct nettrace_value *value)
{
    struct field_summaries *fields = &visit->summary->fields;
    const char *path = text_string(&visit->summary->path);
    struct field_name name = name_of(visit, path, role_of(visit, value));
    bool is_number = value->kind <= NETTRACE_UNSIGNED;
    bool is_hash_code = is_number && value->signed_number >= LEAST_HASH_CODE;
    if (is_hash_code)
        field_summaries_add_text(fields, name, "a hash code");
    else
        field_summaries_add(fields, name, value);
    // Ids that are new in each run must still equal those of other events.
    name.role = OBSERVED_THREAD;
    name.where = "ids";
    if (is_hash_code || !is_number)
        field_summaries_add(fields, name, value);
}

static void add_value(struct visit visit, const struct nettrace_value *value)
{
    if (value->kind == NETTRACE_OBJECT) {
        add_object(visit, value);
    } else if (value->kind == NETTRACE_ARRAY) {
        add_array(&visit, value);
    } else if (is_library_id(&visit, value)) {
        add_library_id(&visit, value);
    } else if (value->field->role == NETTRACE_ROLE_CLOCK && value->kind == NETTRACE_UNSIGNED &&
               value->number > 0 && value->number < LEAST_TIME) {
        field_summaries_add_text(&visit.summary->fields,
                                 name_of(&visit, text_string(&visit.summary->path), OBSERVED_CLOCK),
                                 "a short time");
    } else {
        const char *path = text_string(&visit.summary->path);
        field_summaries_add(&visit.summary->fields, name_of(&visit, path, role_of(&visit, value)),
                            value);
        if (value->field->role == NETTRACE_ROLE_CLOCK) {
            add_ratio(&visit, value, "per tick since the previous event", visit.since_previous);
            add_ratio(&visit, value, "per tick of the timestamp", visit.timestamp);
        }
    }
}

// The ids in a path depend on all that started before, but its depth does not.
static void add_activity_depth(const struct visit *visit, const struct nettrace_event *event)
{
    char path[NETTRACE_PATH_TEXT_SIZE];
    if (nettrace_guid_is_zero(&event->activity))
        return;
    struct field_name name = name_of(visit, "$activity-depth", OBSERVED_USUAL);
    if (!nettrace_activity_path(&event->activity, event->process, path)) {
        field_summaries_add_text(&visit->summary->fields, name, "no path");
        return;
    }
    uint64_t depth = 0;
    for (const char *at = path + 1; *at; at++)
        depth += *at == '/' || *at == '$';
    field_summaries_add_number(&visit->summary->fields, name, depth);
}

// On Linux the main thread has the id of the process.
static const char *describe_thread(const struct nettrace_event *event)
{
    bool is_main = event->thread == event->process;
    if (event->thread != event->capture_thread)
        return "not the writing thread";
    return is_main ? "the main thread" : "another thread";
}

static void add_header(const struct visit *visit, const struct nettrace_event *event, bool decoded)
{
    static const struct nettrace_field id = {.name = ""};
    struct field_summaries *fields = &visit->summary->fields;
    // Every thread id refers to this one field, whichever event has it.
    field_summaries_add_number(
        fields, (struct field_name){SIZE_MAX, "any event", "$thread", "", OBSERVED_THREAD},
        event->thread);
    field_summaries_add_text(fields, name_of(visit, "$thread", OBSERVED_USUAL),
                             describe_thread(event));
    field_summaries_add_number(fields, name_of(visit, "$undecoded-bytes", OBSERVED_VARIES),
                               event->payload_size - visit->summary->payload.used + !decoded);
    // A few more bytes, such as a longer path's, move an allocation sample to other code.
    if (visit->is_incidental)
        return;
    const struct nettrace_guid *const ids[] = {&event->activity, &event->related_activity};
    for (size_t i = 0; i < COUNT_OF(ids); i++)
        field_summaries_add(fields, name_of(visit, i ? "$related" : "$activity", OBSERVED_ADDRESS),
                            &(struct nettrace_value){&id, NETTRACE_GUID, .guid = *ids[i]});
    add_activity_depth(visit, event);
    // An event that loses all its stacks is one change, which its `n` line shows.
    if (visit->event->stack_count > 0)
        field_summaries_add_number(fields, name_of(visit, OBSERVATION_STACK_DEPTH, OBSERVED_DEPTH),
                                   event->stack_depth);
}

static void count_neighbours(struct trace_summary *summary, struct event_summary *first,
                             struct event_summary *second)
{
    int order = strcmp(first->type->name, second->type->name);
    struct event_summary *owner = order < 0 ? first : second;
    size_t other = order < 0 ? second->index : first->index, at = 0;
    while (at < owner->neighbours.count && owner->neighbours.items[at].index != other)
        at++;
    if (order == 0 || at == MOST_NEIGHBOURS)
        return;
    if (at == owner->neighbours.count &&
        !ARRAY_PUSH(&owner->neighbours, (struct neighbour){.index = other})) {
        summary->fields.failed = true;
        return;
    }
    owner->neighbours.items[at].before += order < 0;
    owner->neighbours.items[at].after += order > 0;
}

void trace_summary_add(struct trace_summary *summary, const struct nettrace_event *event)
{
    struct event_summary *totals = find_event(summary, event->type);
    // Where size_t has 32 bits, differences of less than 2^32 ticks are still right.
    size_t now = (size_t)event->timestamp;
    size_t *last = map_insert(&summary->last_times, &event->thread, sizeof event->thread, now);
    size_t *previous = map_insert(&summary->last_events, &event->capture_thread,
                                  sizeof event->capture_thread, totals ? totals->index : 0);
    summary->fields.failed |= !totals || !last || !previous;
    if (summary->fields.failed)
        return;
    if (*previous != totals->index)
        count_neighbours(summary, &summary->events.items[*previous], totals);
    *previous = totals->index;
    struct visit visit = {summary, totals, event->timestamp, .since_previous = now - *last};
    *last = now;
    totals->stack_count += event->stack_depth > 0;
    if (event->timestamp < totals->first_time) {
        totals->first_time = event->timestamp;
        totals->first_thread = event->thread;
    }
    if (totals->count++ >= MOST_DECODED)
        return;
    visit.is_incidental = role_of_count(event->type) == OBSERVED_VARIES;
    struct error unused;
    bool decoded = nettrace_payload_decode(&summary->payload, event, &unused);
    text_truncate(&summary->path, 0);
    add_object(visit, &summary->payload.root);
    add_header(&visit, event, decoded);
}

static int compare_firsts(const void *left_item, const void *right_item)
{
    const struct event_summary *left = left_item, *right = right_item;
    int order = strcmp(left->type->provider, right->type->provider);
    if (order != 0)
        return order;
    if (left->first_thread != right->first_thread)
        return left->first_thread < right->first_thread ? -1 : 1;
    if (left->first_time != right->first_time)
        return left->first_time < right->first_time ? -1 : 1;
    return left->index < right->index ? -1 : 1;
}

// Two events belong together if most of the rarer one's are next to the other, and on one side.
static void append_neighbours(const struct trace_summary *summary, struct event_summary *event)
{
    ARRAY_FOR_EACH(const struct neighbour, pair, &event->neighbours) {
        const struct event_summary *other = &summary->events.items[pair->index];
        uint64_t rarer = event->count < other->count ? event->count : other->count;
        bool is_before = pair->before > pair->after;
        uint64_t lead = is_before ? pair->before - pair->after : pair->after - pair->before;
        if (2 * lead <= rarer || role_of_count(event->type) == OBSERVED_VARIES ||
            role_of_count(other->type) == OBSERVED_VARIES)
            continue;
        text_append_char(&event->lines, 'a');
        observation_append_column(&event->lines, "an adjacent ");
        text_append_safely(&event->lines, other->type->name);
        text_append(&event->lines, is_before ? "\tbefore\n" : "\tafter\n");
    }
}

static void append_event(struct trace_summary *summary, size_t place, struct text *out)
{
    const struct event_summary *event = &summary->events.items[place];
    enum observed_role role = role_of_count(event->type);
    text_format(out, "n\t%" PRIu64 "\t%c\t%s\no", event->count, (char)role,
                event->stack_count > 0 ? "with stacks" : "without stacks");
    for (size_t back = 1; role != OBSERVED_VARIES && back <= ORDER_WINDOW && back <= place;
         back++) {
        const struct event_summary *earlier = event - back;
        if (earlier->first_thread == event->first_thread &&
            role_of_count(earlier->type) != OBSERVED_VARIES &&
            strcmp(earlier->type->provider, event->type->provider) == 0)
            observation_append_column(out, earlier->type->name);
    }
    text_append_char(out, '\n');
    // On another build the limit would fall elsewhere, and leave out other values.
    if (event->count <= MOST_DECODED)
        field_summaries_append(&summary->fields, event->index, role != OBSERVED_VARIES, out);
}

static void add_whole_trace(struct trace_summary *summary, const struct nettrace_summary *trace)
{
    const struct {
        const char *name;
        uint64_t value;
    } facts[] = {{"format", trace->header.format},
                 {"pointer-size", trace->header.pointer_size},
                 {"frequency", trace->header.frequency},
                 {"sampling-interval-ns", trace->header.sampling_interval_ns},
                 {"has-lost-events", trace->lost > 0}};
    struct field_name name = {summary->events.count, OBSERVATION_TRACE, "", "", OBSERVED_EXACT};
    for (size_t i = 0; i < COUNT_OF(facts); i++) {
        name.path = facts[i].name;
        field_summaries_add_number(&summary->fields, name, facts[i].value);
    }
    for (enum nettrace_invariant i = 0; i < NETTRACE_INVARIANT_COUNT; i++) {
        name.path = nettrace_invariant_name(i);
        field_summaries_add_text(&summary->fields, name,
                                 trace->violations[i].count > 0 ? "violated" : "holds");
    }
}

void trace_summary_finish(struct trace_summary *summary, const struct nettrace_summary *trace,
                          const char *session, struct text *out)
{
    size_t count = summary->events.count;
    add_whole_trace(summary, trace);
    out->failed |= summary->fields.failed || summary->where.failed;
    if (out->failed)
        return;
    for (size_t i = 0; i < summary->event_of_type.count; i++) {
        size_t event = summary->event_of_type.items[i];
        if (event > 0)
            schema_summary_append(&summary->events.items[event - 1].lines, trace->types.items[i]);
    }
    ARRAY_FOR_EACH(struct event_summary, event, &summary->events)
        append_neighbours(summary, event);
    ARRAY_SORT(&summary->events, compare_firsts);
    observation_append_subject(out, session, "", "");
    observation_append_subject(out, session, OBSERVATION_PROVIDER, OBSERVATION_TRACE);
    field_summaries_append(&summary->fields, count, false, out);
    for (size_t i = 0; i < count; i++) {
        const struct event_summary *event = &summary->events.items[i];
        observation_append_subject(out, session, event->type->provider, event->type->name);
        text_append(out, text_string(&event->lines));
        out->failed |= event->lines.failed || summary->path.failed;
        append_event(summary, i, out);
    }
}

void trace_summary_free(struct trace_summary *summary)
{
    field_summaries_free(&summary->fields);
    ARRAY_FOR_EACH(struct event_summary, event, &summary->events) {
        free(event->neighbours.items);
        text_free(&event->lines);
    }
    free(summary->events.items);
    free(summary->event_of_type.items);
    map_free(&summary->events_by_name);
    map_free(&summary->last_times);
    map_free(&summary->last_events);
    nettrace_payload_free(&summary->payload);
    text_free(&summary->path);
    text_free(&summary->where);
}
