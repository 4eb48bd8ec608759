#include "target/target.h"
#include "yaml/test_yaml.h"

TestSuite(target, .timeout = 120);

static struct error error;
static struct definitions definitions;
static struct target target;

static bool parse(const char *content)
{
    cr_assert(definitions.capabilities || definitions_load(&definitions, &error), "%s",
              error.message);
    target_free(&target);
    return target_parse(&target, &definitions, "t.yaml", test_yaml(content), &error) &&
           target_identify_as(&target, "test", "10.0.12", &error);
}

static const char *joined(const struct names *names, const char *prefix)
{
    const char *all = "";
    for (size_t i = 0; i < names->count; i++) {
        if (text_starts_with(names->items[i], prefix))
            all = arena_format(&test_arena, "%s%s%s", all, *all ? " " : "", names->items[i]);
    }
    return arena_format(&test_arena, "<%s>", all);
}

static const char *command_of(const char *content)
{
    return parse(content) ? joined(&target.command, "") : error.message;
}

static const char *own_capabilities_of(const char *content)
{
    return parse(content) ? joined(&target.capabilities, "x.") : error.message;
}

Test(target, a_command_is_a_list_and_only_a_path_is_relative)
{
    static const struct example examples[] = {
        {"command: mono", "<mono>"},
        {"command: [mono, lib/agent.dll]", "<mono lib/agent.dll>"},
        {"command: [bin/mono, agent.dll]", "<./bin/mono agent.dll>"},
        {"command: mono agent.dll", "t.yaml:1:10: no shell is involved"},
        {"family: mono", "t.yaml:1:1: the target has no `command`"},
    };
    assert_examples(command_of, examples);
}

Test(target, an_heir_keeps_or_replaces_the_command)
{
    static const struct example examples[] = {
        {"extends: mono-like", "/host-mono-like>"},
        {"extends: mono-like:slow", "/host-mono-like --fault slow>"},
        {"extends: mono-like\ncommand: mine", "<mine>"},
    };
    assert_examples(command_of, examples);
}

Test(target, a_wrong_name_is_blamed_on_the_extends_that_holds_it)
{
    static const struct example examples[] = {
        {"extends: mono-lik", "t.yaml:1:10: no target or file is called 'mono-lik'; did you"},
        {"extends: none.yaml:x", "t.yaml:1:10: no target or file is called 'none.yaml'"},
        {"extends: 'mono-like:'", "t.yaml:1:10: the target 'mono-like:' has nothing after"},
        {"extends: nativeaot:x", "t.yaml:1:10: the target 't.yaml' takes nothing after a colon"},
    };
    assert_examples(command_of, examples);
}

Test(target, a_basic_capability_is_assumed_until_it_is_is_removed)
{
    cr_assert(parse("{command: a, capabilities: sampler, without: unloading}"));
    cr_assert(names_contain(&target.capabilities, "threads"));
    cr_assert_not(names_contain(&target.capabilities, "unloading"));
}

static const char *commands_of(const char *content)
{
    return parse(content) ? joined(&target.capabilities, "ipc.") : error.message;
}

Test(target, a_set_stands_for_its_members)
{
    static const struct example examples[] = {
        {"{command: a, capabilities: eventpipe.net9}",
         "<ipc.collect-tracing-3 ipc.collect-tracing-4>"},
        {"{command: a, capabilities: eventpipe.net10, without: eventpipe.net9}",
         "<ipc.collect-tracing-5>"},
        {"{command: a, capabilities: ipc.collect-tracing-6}", "<ipc.collect-tracing-6>"},
        {"{command: a, capabilities: [knobs.stray-processor-numbers, ipc.dumps]}", "<ipc.dumps>"},
    };
    assert_examples(commands_of, examples);
}

Test(target, a_capability_replaces_its_opposite_and_leaving_it_out_gives_neither)
{
    cr_assert(parse("{command: a, capabilities: [no.knobs.hex, knobs.hex], without: knobs.hex}"));
    cr_assert_not(names_contain(&target.capabilities, "knobs.hex"));
    cr_assert_not(names_contain(&target.capabilities, "no.knobs.hex"));
    cr_assert(parse("{command: a, capabilities: [knobs.hex, no.knobs.hex]}"));
    cr_assert_not(names_contain(&target.capabilities, "knobs.hex"));
    cr_assert(names_contain(&target.capabilities, "no.knobs.hex"));
}

Test(target, capabilities_follow_the_version_and_later_ones_win)
{
    static const struct example examples[] = {
        {"{command: a, capabilities: [x.a, x.b, x.a]}", "<x.b x.a>"},
        {"{command: a, capabilities: [x.a, x.b], without: x.a}", "<x.b>"},
        {"{command: a, capabilities: [{name: [x.a, x.b], versions: '>=10'}]}", "<x.a x.b>"},
        {"{command: a, capabilities: [{name: x.a, versions: '>=10'}], version: 9.0.4}", "<>"},
        {"{command: a, capabilities: x.a, without: [{name: x.a, versions: 9}]}", "<x.a>"},
        {"{command: a, capabilities: samplr}", "did you mean 'sampler'?"},
    };
    assert_examples(own_capabilities_of, examples);
}

Test(target, tcp_puts_the_default_socket_no_default_socket)
{
    cr_assert(parse("extends: mono-like"));
    cr_assert(names_contain(&target.capabilities, "ipc.default-socket"));
    cr_assert(parse("{extends: mono-like, transport: tcp}"));
    cr_assert_not(names_contain(&target.capabilities, "ipc.default-socket"));
}

Test(target, a_missing_file_is_named_with_its_hint)
{
    cr_assert(parse("{command: a, needs: [{file: /no/such/file, hint: Build it.}]}"));
    cr_assert_not(target_check_needs(&target, &error));
    cr_assert_str_eq(error.message, "/no/such/file is missing. Build it.");
}

static const char *capabilities_with_settings(const char *content)
{
    struct record hello = {0};
    record_set(&hello, "version", "10.0.12");
    record_set(&hello, "gc", "server");
    bool known = parse(content) && target_identify(&target, &hello, &error);
    record_free(&hello);
    return known ? joined(&target.capabilities, "x.") : error.message;
}

Test(target, capabilities_follow_the_hello_line_and_the_environment)
{
    static const struct example examples[] = {
        {"{command: a, capabilities: [{name: x.a, hello: {gc: server}}]}", "<x.a>"},
        {"{command: a, capabilities: [{name: x.a, hello: {gc: [w*, s*]}}]}", "<x.a>"},
        {"{command: a, capabilities: [{name: x.a, hello: {gc: workstation}}]}", "<>"},
        {"{command: a, capabilities: [{name: x.a, hello: {gc: server, unsaid: '*'}}]}", "<>"},
        {"{command: a, capabilities: [{name: x.a, hello: {gc: server}, versions: 9}]}", "<>"},
        {"{command: a, env: {K: 1}, capabilities: x.a, without: [{name: x.a, env: {K: 1}}]}", "<>"},
        {"{command: a, capabilities: x.a, without: [{name: x.a, env: {K: 1}}]}", "<x.a>"},
        {"{command: a, env: {DOTNET_K: 0x00}, capabilities: [{name: x.a, setting: {K: 0}}]}",
         "<x.a>"},
        {"{command: a, env: {COMPlus_K: 0}, capabilities: [{name: x.a, setting: {K: 0}}]}",
         "<x.a>"},
        {"{command: a, env: {COMPlus_K: 0, DOTNET_K: 1}, capabilities: [{name: x.a, setting: {K: "
         "0}}]}",
         "<>"},
        {"{command: a, capabilities: [{name: x.a, setting: {K: '*'}}]}", "<>"},
        {"{command: a, capabilities: [{name: x.a, hello: server}]}",
         "t.yaml:1:48: expected a mapping"},
    };
    assert_examples(capabilities_with_settings, examples);
}
