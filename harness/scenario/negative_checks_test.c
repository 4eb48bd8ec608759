#include "scenario/test_scenario.h"

TestSuite(negative_checks, .timeout = 120);

#define RUNTIME "Microsoft-Windows-DotNETRuntime"
#define SESSION(providers) "session: {providers: [" providers "]}\n"
#define ABSENT(events) "expect: [{absent: " events "}]\n"
#define GC SESSION("'" RUNTIME ":gc:4'")

static const char *load(const char *content)
{
    static struct error error;
    struct scenario scenario;
    return test_scenario(content, &scenario, &error) ? "loads" : error.message;
}

Test(negative_checks, the_session_must_be_able_to_receive_the_event)
{
    static const struct example examples[] = {
        {GC ABSENT("GCStart"), "loads"},
        {SESSION("EpConform-Agent") ABSENT("GCStart"),
         "t.yaml:2:19: this check can never fail: the session 'main' cannot receive GCStart. "
         "Enable " RUNTIME ":gc:Informational."},
        {GC ABSENT("GCAllocationTick"), "Enable " RUNTIME ":gc:Verbose."},
        {GC ABSENT("[GCStart, ExceptionThrown]"), "cannot receive ExceptionThrown"},
        {GC ABSENT(RUNTIME "/80"), "cannot receive " RUNTIME "/80"},
        {GC ABSENT("ModuleDCEnd"), "Ask for it with `rundown`"},
        {GC ABSENT("{of: '*', where: {$name: ExceptionThrown}}"), "cannot receive"},
        {GC ABSENT("{of: '*', where: {$name: Unheard}}"), "no event matches its `where`"},
        {GC "expect: [{count: {of: GCJoin, equals: 0}}]", "cannot receive GCJoin"},
        {GC "expect: [{count: {of: GCJoin, min: 0, max: 3}}]", "cannot receive GCJoin"},
        {GC "expect: [{pairs: {start: GCStart, stop: GCEnd, by: Count, inner: GCJoin}}]",
         "cannot receive GCJoin"},
        {SESSION("{name: " RUNTIME ", except-events: [1]}") ABSENT("GCStart"), "cannot receive"},
        {SESSION("{name: Mine, only-events: [1]}") ABSENT("Mine/2"), "cannot receive"},
        {SESSION("Mine") ABSENT("Mine/Any"), "loads"},
        {SESSION("Microsoft-Windows-DotNetRuntime") ABSENT("GCStart"), "did you mean '" RUNTIME},
        {SESSION("EpConform-Agnet") ABSENT("EpConform-Agnet/Tick"), "mean 'EpConform-Agent'?"},
        {"session: {via: env}\nenv: {DOTNET_EventPipeConfig: 'Mine:1:5'}\n" ABSENT("GCStart"),
         "cannot receive"},
        {"sessions: {a: {providers: A}, b: {providers: B}}\n" ABSENT("B/Any"), "cannot receive"},
    };
    assert_examples(load, examples);
}

Test(negative_checks, a_filter_is_tested_with_an_event_that_is_shown_to_be_written)
{
#define TWO "sessions: {narrow: {providers: P}, wide: {providers: " RUNTIME "}}\n"
#define RED SESSION("'EpConform-Agent:red'") ABSENT("EpConform-Agent/Green")
    static const struct example examples[] = {
        {TWO "expect: [{absent: GCEnd}, {count: {of: GCEnd, session: wide}}]", "loads"},
        {TWO "expect: [{absent: GCEnd}, {count: {of: GCStart, session: wide}}]", "cannot receive"},
        {TWO "expect: [{absent: GCEnd}, {count: {of: GCEnd}}]", "cannot receive"},
        {SESSION("'" RUNTIME ":gc:${level}'") "expect: [{count: {of: GCJoin, equals: '${n}'}}]\n"
                                              "cases: {a: {with: {level: 4, n: 0}}, "
                                              "b: {with: {level: 5, n: 1}}}",
         "loads"},
        {RED "steps: [{emit: {event: Green}}]", "loads"},
        {RED "steps: [{emit: {event: Green, count: 0}}]", "cannot receive"},
        {RED "steps: [emit]", "cannot receive"},
        {SESSION("P") ABSENT("EpConform-Agent/Tick") "steps: [emit]", "cannot receive"},
    };
    assert_examples(load, examples);
}

Test(negative_checks, stored_filter_scenarios_of_format_1_still_open)
{
#define EXPLORED "expect: [{name: filter-1, absent: {session: main, of: GCJoin}}]\n"
    static const struct example examples[] = {
        {GC ABSENT("GCAllocationTick") "rules: [RUNDOWN-23]", "loads"},
        {GC ABSENT("GCAllocationTick") "rules: [RUNDOWN-23]\nformat: 2", "cannot receive"},
        {GC ABSENT("GCAllocationTick") "rules: [SUSPEND-1]", "cannot receive"},
        {GC EXPLORED "rules: [SUSPEND-1]", "loads"},
        {GC EXPLORED, "cannot receive"},
    };
    assert_examples(load, examples);
}

Test(negative_checks, a_literal_of_the_wrong_type_or_spelling_is_refused)
{
    static const struct example examples[] = {
        {GC "expect: [{trace: {ended: {not: ture}}}]", "expected true or false, found 'ture'"},
        {GC "expect: [{trace: {ended: [true, false]}}]", "this always matches"},
        {GC "expect: [{trace: {lost: {not: many}}}]", "lost is a number"},
        {GC ABSENT("{of: '*', where: {$name: GCStrat}}"), "did you mean 'GCStart'?"},
        {GC ABSENT("{of: '*', where: {$provider: EpConform-Agnet}}"), "mean 'EpConform-Agent'?"},
        {GC "expect: [{fields: {of: '*', are: {$name: {not: GCEnt}}}}]", "did you mean 'GCEnd'?"},
        {GC ABSENT("{of: " RUNTIME "/1, where: {Reason: Inducd}}"), "did you mean 'Induced'?"},
        {GC ABSENT("{of: " RUNTIME "/*, where: {Raeson: 1}}"), "did you mean 'Reason'?"},
        {GC ABSENT("{of: GCEnd, where: {$activity: nnoe}}"), "expected a GUID"},
        {GC ABSENT("{of: GCEnd, where: {$processor: any}}"), "expected a number or none"},
        {GC ABSENT("{of: GCEnd, where: {Count: {has-flags: 0}}}"), "needs at least one bit"},
        {"steps: [{gc: {}, reply: {done: {not: flase}}}]", "did you mean 'false'?"},
        {"steps: [{gc: {}, reply: {text: tree}}]", "loads"},
        {"steps: [{ipc: ProcessInfo, reply: {status: {not: ok}}}]", "did you mean 'OK'?"},
        {"steps: [{ipc: ProcessInfo, reply: {status: {not: BAD_ENCODNG}}}]", "'BAD_ENCODING'?"},
        {"steps: [gc]\nexit: {not: crahs}", "did you mean 'crash'?"},
    };
    assert_examples(load, examples);
}

Test(negative_checks, a_window_and_a_method_name_must_exist)
{
#define DURING_A GC ABSENT("{of: GCEnd, during: a}")
    static const struct example examples[] = {
        {DURING_A "steps:\n- {gc: {}, as: a}\n- {gc: {}, as: a}", "lines 4 and 5 are both called"},
        {DURING_A "steps: [{gc: {}, as: a, when: x.y}, {emit: {}, as: a, unless: x.y}]", "loads"},
        {GC ABSENT("{of: GCEnd, where: {$top: M}}"), "give the session `rundown: true`"},
        {"session: {providers: P, rundown: true}\n" ABSENT("{of: P/E, where: {$top: M}}"), "loads"},
        {"session: {providers: P, rundown: true, stacks: false}\n" ABSENT(
             "{of: P/E, where: {$top: M}}"),
         "$top needs stacks"},
    };
    assert_examples(load, examples);
}
