#include "scenario/test_scenario.h"

TestSuite(scenario, .timeout = 120);

// The names of the cases, or the error.
static const char *load(const char *content)
{
    static struct error error;
    struct scenario scenario;
    if (!test_scenario(content, &scenario, &error))
        return error.message;
    const char *names = "cases:";
    for (size_t i = 0; i < scenario.case_count; i++)
        names = arena_format(&test_arena, "%s %s", names, scenario.cases[i].name);
    return arena_format(&test_arena, "%s.", names);
}

static const char *load_session(const char *session)
{
    return load(arena_format(&test_arena, "session: {%s}\nsteps: [gc]", session));
}

static const char *load_steps(const char *steps)
{
    return load(arena_format(&test_arena, "steps: [%s]\nsession: {providers: P}", steps));
}

static const char *load_checks(const char *checks)
{
    return load(arena_format(&test_arena,
                             "expect: [%s]\nsession: {providers: [P, EpConform-Agent, "
                             "EpConform-Payload, Microsoft-Windows-DotNETRuntime]}\n"
                             "steps: [{gc: {}, as: Work}, {gc: {}, as: work}]",
                             checks));
}

Test(scenario, cases_multiply_with_ways_to_start)
{
    static const struct example examples[] = {
        {"steps: [gc]", "cases: default."},
        {"steps: [gc]\nsession: {providers: P}", "cases: ipc."},
        {"steps: [gc]\nsession: {providers: P, via: [ipc, startup]}\ncases: {a: , b: }",
         "cases: a.ipc a.startup b.ipc b.startup."},
        {"steps: [gc]\nsession: {providers: P, via: [ipc, ipc]}", "two cases are called 'ipc'"},
        {"sessions: {a: {via: [ipc, step]}, b: {via: [ipc, step]}}",
         "only one session may have a list"},
    };
    assert_examples(load, examples);
}

Test(scenario, a_case_adds_to_the_scenario)
{
    const struct scenario_case *test_case = test_only_case(
        "requires: sampler\nenv: {A: '${v}'}\nsession: {providers: '${list}'}\nsteps: [gc]\n"
        "expect: [{absent: GCEnd}, {absent: GCEnd, name: own}]\n"
        "cases: {a: {with: {v: 010, list: [Microsoft-Windows-DotNETRuntime, Q]}, requires: x.mine, "
        "steps: [unload],\n"
        "            expect: [{absent: GCStart}, {interval: {of: GCEnd, ms: 1}}]}}");
    cr_assert_str_eq(test_flow(test_case->environments[0]), "{A: 010}");
    cr_assert_eq(test_case->requirements.needed.count, 3);
    cr_assert_str_eq(test_case->sessions[0].request.providers[1].name, "Q");
    cr_assert_str_eq(step_name(&test_case->steps[1]), "unload");
    cr_assert_str_eq(test_case->expectations[0].name, "absent");
    cr_assert_str_eq(test_case->expectations[1].name, "own");
    cr_assert_str_eq(test_case->expectations[2].name, "absent-2");
    cr_assert(test_case->timing);
}

Test(scenario, mistakes_in_the_outline)
{
    static const struct example examples[] = {
        {"rules: []", "neither `steps` nor `expect`"},
        {"expects: []", "t.yaml:1:1: unknown key 'expects'; did you mean 'expect'?"},
        {"steps: {gc: }", "`steps` is a list; put '- ' before each item"},
        {"steps:\n- gc\n-", "expected a step"},
        {"rules: [SUSPNED-1]", "unknown rule 'SUSPNED-1'; did you mean 'SUSPEND-1'?"},
        {"requires: [samplr]", "unknown capability 'samplr'; did you mean 'sampler'?"},
        {"session: {providers: P}\nsessions: {}", "give `session` or `sessions`, not both"},
        {"session: P", "t.yaml:1:10: expected a mapping"},
        {"sessions: {a: {via: env}, b: {via: env}}\nsteps: [gc]", "only one startup session"},
        {"expect: [{absent: GCEnd}]", "`absent` needs a trace"},
    };
    assert_examples(load, examples);
}

Test(scenario, variables_are_known_only_where_a_run_fills_them_in)
{
    static const struct example examples[] = {
        {"ports: {p: closed}\nenv: {A: '${dir}${port.p}'}\nsteps: [gc]", "cases:"},
        {"env: {A: '${pid}'}", "t.yaml:1:10: ${pid} has no value here"},
        {"session: {via: env, file: '${dir}/${pid}'}\nsteps: [gc]", "cases:"},
        {"session: {via: env, file: '${die}'}", "did you mean 'dir'?"},
        {"session: {providers: ['P:1:5:out=${dir}']}", "t.yaml:1:23: ${dir} has no value here"},
        {"exit: ${status}", "t.yaml:1:7: ${status} has no value here"},
        {"steps: [{gc: {}, as: a}, {gc: {count: '${a.n}'}}]", "cases:"},
        {"steps: [{gc: {count: '${a.n}'}}, {gc: {}, as: a}]", "${a.n} has no value here"},
        {"steps: [{gc: {count: '${n}'}}]\ncases: {a: {with: {n: 1}}, b: }", "(in case 'b')"},
    };
    assert_examples(load, examples);
}

Test(scenario, providers_as_dotnet_trace_spells_them)
{
    const struct session *session =
        test_only_case("session: {providers: [A, 'B:10:warning', 'C:*::k=$${v}:w',\n"
                       "                      {name: D, keywords: 0x10, level: '2'}]}\nsteps: [gc]")
            ->sessions;
    struct text config = {0};
    session_append_config(session, &config);
    cr_assert_str_eq(text_string(&config), "A:0xffffffffffffffff:5:,B:0x10:3:,"
                                           "C:0xffffffffffffffff:5:k=${v}:w,D:0x10:2:,"
                                           "EpConform-Marker:0xffffffffffffffff:5:");
    cr_assert_eq(session->request.version, 2);
    cr_assert_eq(session->request.buffer_mb, 64);
    text_free(&config);
}

Test(scenario, keywords_by_name)
{
    const struct ipc_session *request =
        &test_only_case("steps: [gc]\nsession:\n  rundown: loader+end\n  providers:\n"
                        "  - Microsoft-Windows-DotNETRuntime:gc+JIT+0x100:Informational\n"
                        "  - {name: microsoft-windows-dotnetruntime, keywords: WaitHandleKeyword}\n"
                        "  - EpConform-Agent:green|high")
             ->sessions->request;
    cr_assert_eq(request->rundown_keywords, 0x108);
    cr_assert_eq(request->providers[0].keywords, 0x111);
    cr_assert_eq(request->providers[1].keywords, 0x40000000000);
    cr_assert_eq(request->providers[2].keywords, 0x80000000002);
}

Test(scenario, mistakes_in_a_session)
{
    static const struct example examples[] = {
        {"via: ipc", "the key 'providers' is missing"},
        {"providers: P, via: start-up", "did you mean 'startup'?"},
        {"providers: 'P,Q'", "expected one provider"},
        {"providers: 'P:gc'", "t.yaml:1:22: in the keywords 'gc': 'gc' is not a number"},
        {"providers: 'Microsoft-Windows-DotNETRuntime:gc+excepton'", "did you mean 'exception'?"},
        {"providers: 'Microsoft-Windows-DotNETRuntime:gc+'", "has no value ''"},
        {"providers: P, rundown: ture", "`rundown` is true, false or keywords"},
        {"providers: 'P:1:loud'", "the level 'loud'"},
        {"providers: {name: P, keywords: 8}", "cases:"},
        {"providers: {name: P, keywords: 8000}", "'8000' could be decimal or hexadecimal"},
        {"providers: P, rundown: 80020139", "could be decimal or hexadecimal"},
        {"providers: P, rundown: 1", "write `true` for the usual rundown"},
        {"providers: P, command: 1", "needs command 2 or later, or `rundown: true`"},
        {"providers: {name: P, only-events: 1}, via: startup",
         "a startup session takes no event ids"},
        {"providers: P, file: x", "`file` goes with `via: env`"},
        {"providers: P, tolerate: [los]", "did you mean 'loss'?"},
        {"providers: P, port: p", "there is no port called 'p'"},
    };
    assert_examples(load_session, examples);
}

Test(scenario, a_request_is_built_and_malformed_as_asked)
{
    static const char whole[] =
        "DOTNET_IPC_V1\0\x21\0\x04\x03\0\0\x01\x02\0\x02\0\0\0a\0\0\0\xbe\xef";
    const struct step *steps =
        test_only_case(
            "steps:\n"
            "- ipc: {command: 0x0403, payload: [{u8: 1}, {u16: 2}, {string: a}, {hex: be ef}]}\n"
            "- ipc: {command: ProcessInfo, magic: X, size: 0x1234, send: 17}")
            ->steps;
    cr_assert_eq(steps[0].request.size, sizeof whole - 1);
    cr_assert_arr_eq(steps[0].request.bytes, whole, sizeof whole - 1);
    cr_assert_not(steps[0].request.malformed);
    cr_assert_eq(steps[1].request.size, 17);
    cr_assert_arr_eq(steps[1].request.bytes, "X\0\0\0\0\0\0\0\0\0\0\0\0\0\x34\x12\x04", 17);
    cr_assert(steps[1].request.malformed);
}

Test(scenario, mistakes_in_a_step)
{
    static const struct example examples[] = {
        {"gc count=3", "write a verb as `gc: {count: 3}`"},
        {"{gc: {}, repaet: 2}", "unknown key 'repaet' in a 'gc' step; did you mean 'repeat'?"},
        {"{stpo: main}", "did you mean 'stop'?"},
        {"{stop: mian}", "there is no session called 'mian'; did you mean 'main'?"},
        {"{start: main}", "needs `via: step`"},
        {"stop", "`stop` needs a value"},
        {"{gc: {}, as: steps}", "a step cannot be called 'steps'"},
        {"{gc: {}, until: {of: GCEnd, count: 1}}", "the key 'repeat' is missing"},
        {"{ipc: ProcesInfo}",
         "t.yaml:1:15: unknown diagnostics command 'ProcesInfo'; did you mean"},
        {"{ipc: {command: 1, payload: [{u8: 256}]}}", "from 0 to 255"},
        {"{ipc: {command: 1, payload: [{hex: abc}]}}", "pairs of hexadecimal digits"},
    };
    assert_examples(load_steps, examples);
}

Test(scenario, names_are_checked_against_the_catalogue_and_the_steps)
{
    static const struct example examples[] = {
        {"{absent: GCStrat}",
         "t.yaml:1:19: the catalogue has no event 'GCStrat'; did you mean 'GCStart'?"},
        {"{count: {of: Mine/Any, where: {x: y}}}", "cases:"},
        {"{absent: Mine/Any}", "no session names the provider 'Mine'"},
        {"{count: {of: Mine/Any, min: 0, max: 3}}", "no session names the provider 'Mine'"},
        {"{count: {of: [GCEnd, Mine/Any]}}", "no session names the provider 'Mine'"},
        {"{count: {of: EpConform-Agnet/Tick}}", "did you mean 'EpConform-Agent'?"},
        {"{absent: EpConform-Agent/Tikc}", "no event 'EpConform-Agent/Tikc'; did you mean 'Tick'?"},
        {"{absent: EpConform-Agent/Mine}", "name one of your own by its id"},
        {"{absent: P/Task*}", "* stands only for a whole event name"},
        {"{absent: P/*}", "cases:"},
        {"{absent: EpConform-Agent/99}", "cases:"},
        {"{count: {of: EpConform-Agent/Mine}}", "cases:"},
        {"{absent: {of: EpConform-Agent/Tick, where: {indx: 1}}}", "did you mean 'index'?"},
        {"{absent: {of: EpConform-Agent/Tick, where: {index: one}}}", "it is never 'one'"},
        {"{absent: {of: GCStart, where: {$level: Verbos}}}", "did you mean 'Verbose'?"},
        {"{count: {of: GCStart, where: {$keywords: {has-flags: jot}}}}", "has no value 'jot'"},
        {"{count: {of: ThreadDC, where: {Flags: {lacks-flags: Finaliser}}}}", "mean 'Finalizer'?"},
        {"{absent: {of: GCStart, where: {$sorted: yes}}}", "expected true or false"},
        {"{absent: {of: GCStart, where: {$sorted: 1}}}", "this never matches"},
        {"{absent: {of: GCStart, where: {$sorted: '${work.flag}'}}}", "cases:"},
        {"{absent: {of: EpConform-Payload/Scalars, where: {flag: yes}}}", "expected true or false"},
        {"{absent: {of: EpConform-Payload/Scalars, where: {flag: [1, False]}}}", "cases:"},
        {"{absent: {of: GCStart, where: {Raeson: 1}}}",
         "GCStart has no field 'Raeson'; did you mean 'Reason'?"},
        {"{absent: {of: GCStart, where: {Reason: {not: Inducd}}}}", "did you mean 'Induced'?"},
        {"{absent: {of: GCStart, where: {Count: many}}}",
         "Count is a number, so it is never 'many'"},
        {"{absent: {of: GCStart, where: {$thred: 1}}}", "did you mean '$thread'?"},
        {"{absent: {of: GCStart, during: work}}", "cases:"},
        {"{absent: {of: GCStart, during: WORK}}", "there is no agent step called 'WORK'"},
    };
    assert_examples(load_checks, examples);
}

Test(scenario, a_check_must_be_able_to_pass_and_to_fail)
{
    static const struct example examples[] = {
        {"{count: {of: GCEnd}}", "cases:"},
        {"{count: {of: GCEnd, equals: 1, min: 1}}", "a count takes only one of"},
        {"{absent: {of: GCEnd, where: {Count: {min: 3, max: 2}}}}", "`min` is above `max`"},
        {"{absent: {of: GCEnd, where: {Count: {min: '${pid}', max: 0}}}}", "cases:"},
        {"{absent: {of: GCEnd, where: {Count: -1}}}", "Count is from 0 to 4294967295"},
        {"{absent: {of: GCEnd, where: {Count: {min: 1.2, max: 1.8}}}}", "this never matches"},
        {"{absent: {of: GCEnd, where: {Count: {not: {min: 0}}}}}", "this never matches"},
        {"{absent: {of: GCEnd, where: {Count: {missing: true, min: 1}}}}", "this never matches"},
        {"{absent: {of: GCEnd, where: {$name: {not: {contains: ''}}}}}", "this never matches"},
        {"{absent: {of: GCEnd, where: {$name: {length: {max: -1}}}}}", "no length is like that"},
        {"{absent: GCEnd, when: sampler, unless: sampler}", "both have and lack sampler"},
        {"{count: {of: GCEnd, same-as: GCEnd}}", "compares the events with themselves"},
        {"{appears: {of: GCEnd, field: Count, in: GCEnd}}", "compares the events with themselves"},
        {"{appears: {of: GCEnd, field: Count, in: {of: GCEnd, field: Count}}}", "with themselves"},
        {"{appears: {of: GCEnd, field: Count, in: {of: GCEnd, field: Depth}}}", "cases:"},
        {"{count: {of: GCEnd, max: 0}}", "write `equals: 0`"},
        {"{trace: {lost: {min: 0}}}", "this trace check can never fail"},
        {"{count: {of: GCEnd, min: 0}}", "this count can never fail"},
        {"{count: {of: GCEnd, min: 3, max: 2}}", "expected a whole number from 3"},
        {"{count: {of: GCEnd, min: 3, max: '${work.collections}'}}", "cases:"},
        {"{count: {of: GCEnd, same-as: GCStart, per: thread}}", "not per thread"},
        {"{count: {of: GCEnd, equals: 1, plus-lost: true, per: activity}}", "not per activity"},
        {"{share: {of: GCEnd, having: {Depth: 2}}}", "this share can never fail"},
        {"{share: {of: GCEnd, having: {Depth: 2}, max: '${work.share}'}}", "cases:"},
        {"{share: {of: GCEnd, having: {Depth: 2}, min: '${work.share}', max: 0.5}}", "cases:"},
        {"{fields: {of: GCEnd, are: {}}}", "`are` needs at least one field"},
        {"{values: {of: GCEnd, field: Count, are: 1}}", "`are` must be a list"},
        {"{stack: {of: GCEnd}}", "needs `top`, `has` or `frames`"},
        {"{interval: {of: GCEnd}}", "either `ms` or `at-least-ms`"},
        {"{pairs: {start: GCStart, stop: GCEnd, nested: false}}", "`nested: false` needs `by`"},
        {"{trace: {session: main}}", "needs something to match"},
        {"{golden: ../outside}", "a relative path with no dots"},
        {"{absent: GCEnd, golden: g}", "one check to an item"},
        {"{absent: GCEnd}, {golden: g, name: absent}", "is called 'absent' too"},
    };
    assert_examples(load_checks, examples);
}

Test(scenario, knows_which_keys_of_a_reply_its_checks_use)
{
    const struct scenario_case *test_case =
        test_only_case("session: {providers: [Microsoft-Windows-DotNETRuntime]}\n"
                       "steps: [{gc: {}, as: work}, gc]\n"
                       "expect: [count: {of: GCEnd, where: {Count: '${work.collections}'}}]\n");
    cr_expect(scenario_checks_use_reply(test_case, &test_case->steps[0], "collections"));
    cr_expect_not(scenario_checks_use_reply(test_case, &test_case->steps[0], "collection"));
    cr_expect_not(scenario_checks_use_reply(test_case, &test_case->steps[1], "collections"));
}
