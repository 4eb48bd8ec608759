#include "scenario/basic_capabilities.h"
#include "scenario/capabilities.h"
#include "scenario/test_scenario.h"

TestSuite(basic_capabilities, .timeout = 120);

static const char *needs_of(const char *content)
{
    const struct names *needed = &test_only_case(content)->requirements.needed;
    const char *all = "needs:";
    for (size_t i = 0; i < needed->count; i++)
        all = arena_format(&test_arena, "%s %s", all, needed->items[i]);
    return arena_format(&test_arena, "%s.", all);
}

Test(basic_capabilities, a_case_needs_what_it_uses)
{
    static const struct example examples[] = {
        {"steps: [gc, emit: {threads: 0}, exit: {how: exit, code: 0}]", "needs:."},
        {"steps: [emit: {threads: 2}, spawn]\nrequires: sampler", "needs: sampler threads."},
        {"steps: [contend]\nrequires: threads", "needs: threads."},
        {"steps: [gc: {threads: '${n}'}]\ncases: {a: {with: {n: 0}}}", "needs:."},
        {"steps: [gc: {threads: '${n}'}]\ncases: {a: {with: {n: 1}}}", "needs: threads."},
        {"steps: [gc, {spawn: {}, when: threads}]", "needs:."},
        {"steps: [spawn]\nunless: threads", "needs:."},
        {"steps: [exit: {how: sigterm, on: other}]", "needs: threads exit.signals."},
        {"steps: [unload, exit: {code: 3}]", "needs: exit.status unloading."},
        {"steps: [gc]\npaused: true", "needs: startup.pause."},
        {"steps: [gc]\nsession: {via: suspended, providers: P}", "needs: startup.pause."},
        {"steps: [gc]\nsession: {via: startup, providers: P}", "needs: startup.file."},
    };
    assert_examples(needs_of, examples);
}

Test(basic_capabilities, each_is_described)
{
    for (size_t i = 0; i < basic_capabilities.count; i++)
        cr_expect(capability_description(test_definitions(), basic_capabilities.items[i]));
}
