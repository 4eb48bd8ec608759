#include "semantic/semantic.h"
#include "semantic/table.h"

#include "catalogue/test_catalogue.h"
#include "nettrace/test_writer.h"

#include <ctype.h>
#include <stdlib.h>

static const char *const event_names[] = {[1] = "Start", "Stop", "Tick", NULL};

static double number_of(const char *event, const char *key, double otherwise)
{
    const char *found = strstr(event, key);
    return found ? strtod(found + strlen(key), NULL) : otherwise;
}

// Events are spelt "Start n=1 thread=2 at=5 lost=1; Stop". Each has the fields n and s.
// The word collect-linux makes it a trace of that tool, where thread N is in process N - 1.
static struct text write_trace(const char *events)
{
    struct test_writer writer = {.is_v6 = strstr(events, "collect-linux")};
    uint32_t sequences[4] = {0};
    write_header(&writer, 8);
    for (int id = 1; event_names[id]; id++)
        write_metadata(&writer, id, "T", id, event_names[id], 0,
                       writer.is_v6 ? packed("2BB", 2, packed("s1", "n", 9), packed("s1", "s", 18))
                                    : packed("4 4w 4w", 2, 9, "n", 18, "s"));
    if (writer.is_v6)
        write_metadata(&writer, 9, "Universal.System", 2, "ProcessExit", 0, packed("2", 0));
    char *copy = strdup(events), *rest = copy;
    for (int time = 1; rest; time++) {
        const char *event = strsep(&rest, ";");
        uint32_t id = 1;
        while (id < 3 && !strstr(event, event_names[id]))
            id++;
        size_t thread = (size_t)number_of(event, "thread=", 1);
        if (writer.is_v6 && sequences[thread] == 0)
            write_block(&writer, THREAD_BLOCK,
                        packed("B", packed("v1v", U64(thread), 2, U64(thread - 1))));
        sequences[thread] += 1 + (uint32_t)number_of(event, "lost=", 0);
        const char *text = strstr(event, " s=");
        write_event(&writer, (struct test_event){
                                 id, sequences[thread], thread,
                                 .timestamp = (uint64_t)(1000 * number_of(event, "at=", time)),
                                 .payload = packed("4w", (int)number_of(event, " n=", 0),
                                                   text ? text + 3 : "")});
    }
    write_end(&writer);
    free(copy);
    return writer.bytes;
}

// The verdict of the last invariant: "holds", why it does not apply, or its first violation.
static void assert_verdict(const char *rules, const char *events, const char *wanted)
{
    struct invariants invariants = {0};
    struct semantic_report report = {0};
    struct error error;
    struct text file = {0}, trace = write_trace(events);
    text_format(&file, "format 1\nprovider T\ninvariant it A rule.\n%s", rules);
    cr_assert(invariants_parse(&invariants, "rules", text_string(&file), &error), "%s",
              error.message);
    struct nettrace_bytes bytes = {trace.bytes, trace.length};
    struct nettrace_reader *reader =
        nettrace_reader_create(nettrace_source_of_bytes(&bytes), (struct nettrace_options){0});
    struct semantic_options options = {.runtime = {"coreclr", "9.0.4", NULL, NULL}};
    cr_assert(semantic_check(&invariants, reader, &options, &report, &error));
    const char *verdict = report.verdicts[invariants.all.count - 1].not_applicable;
    if (!verdict)
        verdict = report.violations.count > 0 ? report.violations.items->message : "holds";
    cr_expect_str_eq(verdict, wanted, "%s\non %s\ngives: %s", rules, events, verdict);
    nettrace_reader_free(reader);
    semantic_report_free(&report);
    invariants_free(&invariants);
    text_free(&file);
    text_free(&trace);
}

#define TOO_FEW "the trace has too few events that it can judge"

Test(semantic, expressions)
{
    static const char *const truths[] = {
        "1 + 2 * 3 == 7",
        "n & 4 == 4 and n >> 1 == 3 and n % 4 == 2",
        "n / 4 == 1.5",
        "not n in (1, 2) and n in (5, 6)",
        "min(n, 2) + max(n, 2) == 8 and abs(1 - n) == 5",
        "starts(s, \"a=\") and ends(s, \".5\") and contains(s, \"=\") and length(s) == 5",
        "number(after(s, \"=\")) == 2.5 and before(s, \"=\") == \"a\"",
        "not known(number(s)) and number(s) ?? 3 == 3",
        "number(s) > 1 or n == 6",
        "either(n > 6, 1, 2) == 2",
        "$event == \"Tick\" and $provider == \"T\" and $thread == 1 and $pointer_size == 8",
    };
    for (size_t i = 0; i < COUNT_OF(truths); i++) {
        char rules[300];
        snprintf(rules, sizeof rules, "on Tick\nrequire %s", truths[i]);
        assert_verdict(rules, "Tick n=6 s=a=2.5", "holds");
        snprintf(rules, sizeof rules, "on Tick if not (%s)\nrequire n == 6", truths[i]);
        assert_verdict(rules, "Tick n=6 s=a=2.5", TOO_FEW);
    }
    assert_verdict("on Tick\nrequire n < 6", "Tick n=5; Tick n=6", "Tick: n is 6");
    assert_verdict("define $big $it > 1\non T*\nrequire $big for m n", "Tick n=1", "Tick: n is 1");
}

static uint32_t next_random(uint32_t *state)
{
    return (*state = *state * 1664525 + 1013904223) >> 16;
}

static void append_expression(struct text *text, uint32_t *random, int depth)
{
    static const char *const leaves[] = {"n",       "n",          "n",        "s",    "0",
                                         "1",       "3",          "4",        "0.5",  "\"\"",
                                         "\"a\"",   "(0 - 1)",    "@t.n",     "@t.s", "@t.none",
                                         "has(@t)", "@u[n, s].n", "number(s)"};
    static const char *const forms[] = {"(# or #)",
                                        "(# and #)",
                                        "(not #)",
                                        "(# == #)",
                                        "(# != #)",
                                        "(# < #)",
                                        "(# <= #)",
                                        "(# > #)",
                                        "(# >= #)",
                                        "(# + #)",
                                        "(# - #)",
                                        "(# % #)",
                                        "(# & #)",
                                        "(# >> #)",
                                        "(# ?? #)",
                                        "known(#)",
                                        "max(#, #)",
                                        "starts(#, #)",
                                        "either(#, #, #)",
                                        "(n >= # and n < #)",
                                        "(n != # and n <= #)"};
    if (depth == 0 || next_random(random) % 5 == 0) {
        text_append(text, leaves[next_random(random) % COUNT_OF(leaves)]);
        return;
    }
    for (const char *at = forms[next_random(random) % COUNT_OF(forms)]; *at; at++) {
        if (*at == '#')
            append_expression(text, random, depth - 1);
        else
            text_append_char(text, *at);
    }
}

// A `when` is evaluated as a tree. It has no event, so it gets the event's values as constants.
Test(semantic, a_program_agrees_with_the_tree_of_its_expression)
{
    static const char *const events[] = {"Tick n=-1", "Tick n=0", "Tick n=1", "Tick n=3",
                                         "Tick n=4"};
    uint32_t random = 1;
    for (size_t i = 0; i < 3000; i++) {
        struct text compiled = {0}, walked = {0}, rules = {0};
        append_expression(&compiled, &random, 3);
        int n = (int)number_of(events[i % COUNT_OF(events)], "n=", 0);
        for (const char *at = text_string(&compiled); *at; at++) {
            bool is_word = !isalpha(at[1]) && (at == compiled.bytes || strchr("([ ", at[-1]));
            if (*at == 'n' && is_word)
                text_format(&walked, "(%d - 1)", n + 1);
            else if (*at == 's' && is_word)
                text_append(&walked, "\"\"");
            else
                text_append_char(&walked, *at);
        }
        text_format(
            &rules,
            "on Tick\nset @t n, s, none = number(s)\nset @u[n, s] n\nset @r truth = 2\n"
            "set @r truth = 1 if %1$s\nset @r truth = 0 if not %1$s\nset @r value = %1$s\n"
            "require n == n\nwhen @r.truth == either(%2$s, 1, 0) ?? 2 else \"truth\"\n"
            "when (@r.value == %2$s) ?? (not known(@r.value) and not known(%2$s)) else \"value\"",
            text_string(&compiled), text_string(&walked));
        assert_verdict(text_string(&rules), events[i % COUNT_OF(events)], "holds");
        text_free(&compiled);
        text_free(&walked);
        text_free(&rules);
    }
}

// More than a batch of the queue, from three threads whose events are written in turns of 1000.
Test(semantic, a_long_trace_is_put_in_time_order)
{
    struct text events = {0};
    text_append(&events, "Start");
    for (int i = 0; i < 9000; i++) {
        int thread = i / 1000 % 3, n = i / 3000 * 3000 + i % 1000 * 3 + thread + 1;
        text_format(&events, "; Tick n=%d thread=%d at=%d", n, thread + 1, n + 1);
    }
    const char *rules = "on Start Tick\nrequire n == @t.n + 1\nset @t n";
    assert_verdict(rules, text_string(&events), "holds");
    text_append(&events, "; Tick n=9002 at=9002");
    assert_verdict(rules, text_string(&events), "Tick: n is 9002, @t.n is 9000");
    text_free(&events);
}

Test(semantic, a_key_that_reads_a_table_is_worked_out_for_each_cell)
{
    assert_verdict("on Start\nset @t[0] next = 0\nset @t[@t[0].next] next = 1, mark = 7\n"
                   "on Tick\nrequire n == @t[1].mark",
                   "Start; Tick n=7", "holds");
}

Test(semantic, what_is_unknown_is_not_judged)
{
    assert_verdict("on Tick\nrequire missing == 1", "Tick", TOO_FEW);
    assert_verdict("on Tick\nrequire number(s) == 1", "Tick s=x", TOO_FEW);
    assert_verdict("needs Start\non Tick\nrequire n == 1", "Tick", "the trace has no Start");
    const char *rules = "on Stop\nset @runtime major = n\nwhen @runtime.major >= 10 else \"old\"\n"
                        "on Tick\nrequire n == 1";
    assert_verdict(rules, "Tick", "old");
    assert_verdict(rules, "Tick; Stop n=10", "Tick: n is 0");
}

#define REPEATS "on Start\nset @t[$thread] n\non Stop\nagree @t[$thread] n\ndrop @t[$thread]"

Test(semantic, events_are_compared_in_time_order)
{
    assert_verdict(REPEATS, "Stop n=9; Start n=1; Start n=2 thread=2; Stop n=1", "holds");
    assert_verdict(REPEATS, "Start n=1; Stop n=2",
                   "Stop: n is 2, @t[$thread].n is 1, $thread is 1");
    assert_verdict("on Tick\nrequire n > @t.n\nset @t n", "Tick n=2 at=5; Tick n=1 at=3 thread=2",
                   "holds");
}

Test(semantic, lost_events_stop_only_what_needs_them_all)
{
    assert_verdict(REPEATS, "Start n=1; Stop n=2 lost=1", "the trace lost events");
    assert_verdict("on Tick\nrequire n == 0", "Tick; Tick n=1 lost=1", "Tick: n is 1");
    assert_verdict("any-subset\non *\nagree @t n", "Tick; Tick n=1 lost=1",
                   "Tick: n is 1, @t.n is 0");
}

Test(semantic, a_trace_of_collect_linux_may_lack_events_and_lists_the_kernel)
{
    const char *rules = "any-subset\non *\nagree @t n";
    assert_verdict(REPEATS, "Start n=1; Stop n=2 collect-linux",
                   "dotnet-trace collect-linux does not count the events that it loses");
    assert_verdict(rules, "Tick; Tick n=1 thread=2 collect-linux", "Tick: n is 1, @t.n is 0");
    assert_verdict(rules, "Tick thread=2; Tick n=1 thread=3 collect-linux",
                   "the trace is of several processes");
}

Test(semantic, references_may_be_defined_later)
{
    const char *rules = "on Start\nset @ids[n]\non Stop\ndrop @ids[n]\non Tick\nrefer @ids[n]";
    assert_verdict(rules, "Tick n=1; Start n=1; Stop n=1", "holds");
    assert_verdict(rules, "Start n=1; Tick n=2", "Tick: n 0x2 is not among the trace's ids");
}

#define RANGES "on Start\nset @code[n] start = n, size = 10\n"

Test(semantic, ranges)
{
    assert_verdict(RANGES "on Tick\nrefer n inside @code", "Tick n=19; Start n=10", "holds");
    assert_verdict(RANGES "on Tick\nrefer n inside @code", "Tick n=20; Start n=10",
                   "Tick: n 0x14 is not inside the trace's code");
    assert_verdict(RANGES "disjoint @code", "Start n=20; Start n=10", "holds");
    assert_verdict(RANGES "disjoint @code", "Start n=19; Start n=10",
                   "Start: the 10 bytes from 0xa overlap the range from 0x13");
}

Test(semantic, a_pair_may_be_cut_at_either_end_of_a_trace)
{
    const char *rules =
        "between Start Stop\non Start\nrequire not has(@open)\nset @open\non Stop\ndrop @open";
    assert_verdict(rules, "Start; Start; Stop; Start; Stop; Start; Start", "holds");
    assert_verdict(rules, "Start; Stop; Start; Start; Stop; Start", "Start: @open is there");
}

Test(semantic, what_typically_holds_may_fail_sometimes)
{
    const char *rules = "typically 3\non Tick\nrequire n == 1";
    assert_verdict(rules, "Tick; Tick", TOO_FEW);
    assert_verdict(rules, "Tick; Tick; Tick n=1", "holds");
    assert_verdict(rules, "Tick; Tick; Tick", "Tick: n is 0");
    assert_verdict("tolerate 1\non Tick\nrequire n == 1", "Tick", "holds");
    assert_verdict("tolerate 1\non Tick\nrequire n == 1", "Tick; Tick", "Tick: n is 0");
}

Test(semantic, mistakes_in_a_file_are_refused)
{
    static const char *const mistakes[][2] = {
        {"require n", "f:4: `require` is not under an `on`"},
        {"on A\nrequire n ==", "f:5: expected a name or a value before ''"},
        {"on A\nrequire n m", "f:5: the line goes on with 'm'"},
        {"on A\nrequire $big", "f:5: '$big' is not defined above"},
        {"on A\nrequire min(n)", "f:5: min takes 2 operands"},
        {"on A\nset @t[n]\ndrop @t", "f:6: @t has 0 keys here, and 1 above"},
        {"define $a $a\non A\nrequire $a", "f:6: the expression is nested more than 64 deep"},
        {"track\non A\nrequire n", "f:6: only an invariant can check; `track` cannot"},
        {"invariant it Again.", "f:4: 'it' is defined twice"},
        {"on A\nset @t n\nrequire @t.m", "no invariant writes to @t.m"},
        {"on A each $stack\nrequire $item",
         "f:5: under `each $stack` there may be only `refer ... inside`"},
        {"on A each $stack if has(@t)", "f:4: under `each $stack` no row can be read or written"},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        struct invariants invariants = {0};
        struct error error;
        char file[200];
        snprintf(file, sizeof file, "format 1\nprovider T\ninvariant it A rule.\n%s",
                 mistakes[i][0]);
        cr_assert(!invariants_parse(&invariants, "f", file, &error) ||
                  !invariants_check_tables(&invariants, &error));
        cr_expect_str_eq(error.message, mistakes[i][1]);
        invariants_free(&invariants);
    }
}

static bool has_field(const struct nettrace_field *object, const char *name)
{
    bool has = strcmp(object->name, name) == 0;
    for (size_t i = 0; !has && i < object->member_count; i++)
        has = has_field(&object->members[i], name);
    return has;
}

// A statement with a misspelt field would never be run.
Test(semantic, shipped_invariants_name_fields_that_the_catalogue_has)
{
    struct invariants invariants = {0};
    struct error error;
    cr_assert(invariants_load(&invariants, &error), "%s", error.message);
    ARRAY_FOR_EACH(const struct block, block, &invariants.blocks) {
        if (!text_starts_with(*block->on.providers, "Microsoft-Windows-DotNETRuntime"))
            continue;
        for (size_t i = 0; i < block->field_count; i++) {
            bool exists = false;
            ARRAY_FOR_EACH(const struct catalogue_event, event, &test_catalogue()->events)
                exists |= event_patterns_match(&block->on, event->provider, event->name) &&
                          has_field(&event->payload, block->fields[i]);
            cr_expect(exists, "%s has no field %s", *block->on.events, block->fields[i]);
        }
    }
    invariants_free(&invariants);
}

Test(semantic, a_table_is_like_a_set_and_keeps_to_its_room)
{
    struct table table = {.column_count = 1};
    bool is_there[512] = {0};
    size_t bytes_left = 1 << 20;
    for (uint32_t step = 0, random = 1; step < 20000; step++) {
        random = random * 1664525 + 1013904223;
        size_t key = random >> 23;
        cr_assert_eq(table_find(&table, key) != NULL, is_there[key]);
        is_there[key] = random >> 12 & 1;
        if (is_there[key])
            cr_assert(table_insert(&table, key, 1, &bytes_left));
        else
            table_remove(&table, key);
    }
    table_clear(&table, &bytes_left);
    cr_assert_eq(bytes_left, 1 << 20);
    bytes_left = 100;
    cr_assert(!table_insert(&table, 1, 1, &bytes_left) && table.is_incomplete);
}
