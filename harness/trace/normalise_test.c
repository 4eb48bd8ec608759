#include "trace/normalise.h"
#include "trace/test_trace.h"
#include "yaml/test_yaml.h"

#define RUNTIME "Microsoft-Windows-DotNETRuntime"

enum {
    NOTE = 1,
    FREE_SEGMENT,
    THREAD_CREATED,
    FUTURE_SEGMENT,
    AGENT = 10,
};

static struct test_writer writer;

static void begin_trace(void)
{
    writer = (struct test_writer){0};
    write_header(&writer, 8);
    write_metadata(&writer, NOTE, "P", 1, "Note", 2, packed("4 4w", 1, 18, "s"));
    write_metadata(&writer, FREE_SEGMENT, RUNTIME, 6, "", 1, packed("4", 0));
    write_metadata(&writer, FUTURE_SEGMENT, RUNTIME, 6, "", 9, packed("4", 0));
    write_metadata(&writer, THREAD_CREATED, RUNTIME, 85, "", 0, packed("4", 0));
}

TestSuite(normalise, .timeout = 120, .init = begin_trace);

static void add(struct test_event event)
{
    event.timestamp = writer.previous.timestamp + 1000;
    write_event(&writer, event);
}

static void add_note(uint64_t thread, const char *text, uint8_t activity, uint8_t related)
{
    add((struct test_event){NOTE, .thread = thread, .activity = activity,
                            .related_activity = related, .payload = packed("w", text)});
}

static void add_from_agent(uint32_t type, struct text payload)
{
    add((struct test_event){type, .thread = AGENT, .payload = payload});
}

// Ends the trace. `ignore` and `symbols` are YAML lists.
static const char *normalise(const char *ignore, const char *symbols)
{
    write_end(&writer);
    struct test_trace trace;
    test_load(&trace, &writer.bytes);
    size_t count = trace.events.count;

    struct normaliser normaliser = {.options.first_thread = AGENT};
    struct error error;
    cr_assert(node_add_names(test_yaml(ignore), &test_arena, &normaliser.options.ignore, &error));
    cr_assert(node_add_names(test_yaml(symbols), &test_arena, &normaliser.options.symbols, &error));
    for (size_t i = 0; i < count; i++)
        normaliser_add(&normaliser, &trace.events.items[i]);
    static struct text lines;
    text_truncate(&lines, 0);
    cr_assert(normaliser_append_all(&normaliser, &lines));
    normaliser_free(&normaliser);
    test_trace_free(&trace);
    return text_string(&lines);
}

Test(normalise, order_counts_within_a_thread_and_not_across_threads)
{
    static const char wanted[] = "thread#1 P/Note v2 s=\"z\"\n"
                                 "thread#1 P/Note v2 s=\"y\"\n"
                                 "thread#2 P/Note v2 s=\"a\"\n"
                                 "thread#3 P/Note v2 s=\"b\\n\"\n";
    add_note(7, "b\n", 0, 0);
    add_note(AGENT, "z", 0, 0);
    add_note(8, "a", 0, 0);
    add_note(AGENT, "y", 0, 0);
    cr_assert_str_eq(normalise("[]", "[]"), wanted);

    begin_trace();
    add_note(5, "a", 0, 0);
    add_note(6, "b\n", 0, 0);
    add_note(AGENT, "z", 0, 0);
    add_note(AGENT, "y", 0, 0);
    cr_assert_str_eq(normalise("[]", "[]"), wanted);
}

Test(normalise, activities_and_chosen_fields_keep_their_identity)
{
    add_note(AGENT, "p", 9, 0);
    add_note(AGENT, "q", 4, 9);
    add_note(AGENT, "p", 9, 0);
    cr_assert_str_eq(normalise("[]", "[s]"),
                     "thread#1 P/Note v2 $activity=activity#1 s=value#1\n"
                     "thread#1 P/Note v2 $activity=activity#2 $related=activity#1 s=value#2\n"
                     "thread#1 P/Note v2 $activity=activity#1 s=value#1\n");
}

Test(normalise, what_is_ignored_leaves_no_trace)
{
    add_note(7, "p", 1, 2);
    add_note(8, "q", 3, 4);
    cr_assert_str_eq(normalise("[s, $version, $activity, $related, $thread]", "[]"),
                     "thread#1 P/Note s=_\nthread#1 P/Note s=_\n");
}

Test(normalise, addresses_and_thread_ids_become_symbols)
{
    add_from_agent(FREE_SEGMENT, packed("82", U64(0x7000), 3));
    add_from_agent(FREE_SEGMENT, packed("82", U64(0), 3));
    add_from_agent(THREAD_CREATED, packed("88 444 2", U64(0x9000), U64(0x7000), 0, 5, 33, 3));
    add_note(33, "", 0, 0);
    cr_assert_str_eq(
        normalise("[]", "[]"),
        "thread#1 " RUNTIME "/GCFreeSegment v1 Address=address#1 ClrInstanceID=_\n"
        "thread#1 " RUNTIME "/GCFreeSegment v1 Address=0 ClrInstanceID=_\n"
        "thread#1 " RUNTIME "/ThreadCreated v0 ManagedThreadID=address#2 "
        "AppDomainID=address#1 Flags=0 ManagedThreadIndex=_ OSThreadID=thread#2 ClrInstanceID=_\n"
        "thread#2 P/Note v2 s=\"\"\n");
}

Test(normalise, a_payload_of_the_wrong_size_shows)
{
    add_from_agent(FUTURE_SEGMENT, packed("82 4", U64(0), 3, 0));
    add_from_agent(NOTE, packed("1", 'p'));
    const char *lines = normalise("[]", "[]");
    assert_holds(lines, "ClrInstanceID=_ (4 more bytes)\n");
    assert_holds(lines, " (the payload does not fit its layout)\n");
}
