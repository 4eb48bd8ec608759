#include "golden/normalise.h"
#include "nettrace/test_writer.h"
#include "yaml/test_yaml.h"

TestSuite(normalise, .timeout = 120);

#define RUNTIME "Microsoft-Windows-DotNETRuntime"

enum {
    NOTE = 1,
    FREE_SEGMENT,
    THREAD_CREATED,
    FUTURE_SEGMENT,
    AGENT = 10,
};

// `ignore` and `symbols` are YAML lists.
static const char *normalise(struct test_event *events, size_t count, const char *ignore,
                             const char *symbols)
{
    struct test_writer writer = {0};
    write_header(&writer, 8);
    write_metadata(&writer, NOTE, "P", 1, "Note", 2, packed("4 4w", 1, 18, "s"));
    write_metadata(&writer, FREE_SEGMENT, RUNTIME, 6, "", 1, packed("4", 0));
    write_metadata(&writer, FUTURE_SEGMENT, RUNTIME, 6, "", 9, packed("4", 0));
    write_metadata(&writer, THREAD_CREATED, RUNTIME, 85, "", 0, packed("4", 0));
    for (size_t i = 0; i < count; i++) {
        events[i].timestamp = 2000 + i;
        write_event(&writer, events[i]);
    }
    write_end(&writer);
    struct nettrace_trace trace;
    test_load(&trace, &writer.bytes);
    cr_assert_eq(trace.events.count, count);

    struct normalise_options options = {.first_thread = AGENT};
    struct error error;
    cr_assert(node_add_names(test_yaml(ignore), &test_arena, &options.ignore, &error));
    cr_assert(node_add_names(test_yaml(symbols), &test_arena, &options.symbols, &error));
    const struct nettrace_event **all = arena_allocate(&test_arena, count, sizeof *all);
    for (size_t i = 0; i < count; i++)
        all[i] = &trace.events.items[i];
    static struct text lines;
    text_truncate(&lines, 0);
    cr_assert(golden_normalise(all, count, &options, &lines));
    nettrace_trace_free(&trace);
    return text_string(&lines);
}

static struct test_event note(uint64_t thread, const char *text, uint8_t activity, uint8_t related)
{
    return (struct test_event){NOTE, .thread = thread, .activity = activity,
                               .related_activity = related, .payload = packed("w", text)};
}

Test(normalise, order_counts_within_a_thread_and_not_across_threads)
{
    static const char wanted[] = "thread#1 P/Note v2 s=\"z\"\n"
                                 "thread#1 P/Note v2 s=\"y\"\n"
                                 "thread#2 P/Note v2 s=\"a\"\n"
                                 "thread#3 P/Note v2 s=\"b\\n\"\n";
    struct test_event one[] = {note(7, "b\n", 0, 0), note(AGENT, "z", 0, 0), note(8, "a", 0, 0),
                               note(AGENT, "y", 0, 0)};
    struct test_event other[] = {note(5, "a", 0, 0), note(6, "b\n", 0, 0), note(AGENT, "z", 0, 0),
                                 note(AGENT, "y", 0, 0)};
    cr_assert_str_eq(normalise(one, COUNT_OF(one), "[]", "[]"), wanted);
    cr_assert_str_eq(normalise(other, COUNT_OF(other), "[]", "[]"), wanted);
}

Test(normalise, activities_and_chosen_fields_keep_their_identity)
{
    struct test_event events[] = {note(AGENT, "p", 9, 0), note(AGENT, "q", 4, 9),
                                  note(AGENT, "p", 9, 0)};
    cr_assert_str_eq(normalise(events, COUNT_OF(events), "[]", "[s]"),
                     "thread#1 P/Note v2 $activity=activity#1 s=value#1\n"
                     "thread#1 P/Note v2 $activity=activity#2 $related=activity#1 s=value#2\n"
                     "thread#1 P/Note v2 $activity=activity#1 s=value#1\n");
}

Test(normalise, what_is_ignored_leaves_no_trace)
{
    struct test_event events[] = {note(7, "p", 1, 2), note(8, "q", 3, 4)};
    cr_assert_str_eq(
        normalise(events, COUNT_OF(events), "[s, $version, $activity, $related, $thread]", "[]"),
        "thread#1 P/Note s=_\nthread#1 P/Note s=_\n");
}

Test(normalise, addresses_and_thread_ids_become_symbols)
{
    struct test_event events[] = {
        {FREE_SEGMENT, .thread = AGENT, .payload = packed("82", U64(0x7000), 3)},
        {FREE_SEGMENT, .thread = AGENT, .payload = packed("82", U64(0), 3)},
        {THREAD_CREATED, .thread = AGENT,
         .payload = packed("88 444 2", U64(0x9000), U64(0x7000), 0, 5, 33, 3)},
        note(33, "", 0, 0),
    };
    cr_assert_str_eq(
        normalise(events, COUNT_OF(events), "[]", "[]"),
        "thread#1 " RUNTIME "/GCFreeSegment v1 Address=address#1 ClrInstanceID=_\n"
        "thread#1 " RUNTIME "/GCFreeSegment v1 Address=0 ClrInstanceID=_\n"
        "thread#1 " RUNTIME "/ThreadCreated v0 ManagedThreadID=address#2 "
        "AppDomainID=address#1 Flags=0 ManagedThreadIndex=_ OSThreadID=thread#2 ClrInstanceID=_\n"
        "thread#2 P/Note v2 s=\"\"\n");
}

Test(normalise, a_payload_of_the_wrong_size_shows)
{
    struct test_event events[] = {
        {FUTURE_SEGMENT, .thread = AGENT, .payload = packed("82 4", U64(0), 3, 0)},
        {NOTE, .thread = AGENT, .payload = packed("1", 'p')}};
    const char *lines = normalise(events, COUNT_OF(events), "[]", "[]");
    assert_holds(lines, "ClrInstanceID=_ (4 more bytes)\n");
    assert_holds(lines, " (the payload does not fit its layout)\n");
}
