#!/usr/bin/env bash
# Ways to a wrong verdict that only a whole run can show, and the forms that read files and streams.
# shellcheck disable=SC2016 source=harness/run/runlib.sh
source "$(dirname "$0")/../run/runlib.sh"

# twice CHECK STEP...: a session that is started again after the steps.
twice() {
    write twice.yaml 'title: Twice' "expect: [{$1}]" \
        'session: {via: step, providers: [EpConform-Agent], buffer-mb: 1, markers: false}' \
        'steps:' '  - start: main' "${@:2}" '  - stop: main' '  - start: main' '  - emit' '  - stop: main'
}

test_each_trace_of_a_session_that_starts_twice_is_judged() {
    set_up
    twice 'count: {of: EpConform-Agent/Tick, equals: 1}' '  - emit: {count: 2}'
    runs 0 twice.yaml --target host.yaml
    twice 'count: {of: EpConform-Agent/Tick}' '  - stall: main' '  - emit: {count: 200000}'
    runs 1 twice.yaml --target host.yaml
    expect_equal "$(result '.failures[].check')" trace.loss
    expect_equal "$(cd "$(result .kept)" && echo *.nettrace | tr ' ' '\n' | LC_ALL=C sort | xargs)" \
        'main+earlier1.nettrace main.nettrace'
    twice 'absent: EpConform-Agent/Red' '  - emit: {event: Red}'
    runs 1 twice.yaml --target host.yaml
    twice 'fields: {of: EpConform-Agent/Tick, are: {index: 0}}' '  - emit: {count: 2}'
    runs 1 twice.yaml --target host.yaml
    twice 'fields: {of: EpConform-Agent/Tick, are: {index: 0}}'
    runs 0 twice.yaml --target host.yaml
}

test_a_sum_takes_a_value_of_64_bits() {
    set_up
    write sum.yaml 'title: Sum' 'session: {providers: [EpConform-Payload]}' \
        'steps: [{write: {event: Integers, values: max}}]' \
        'expect: [{count: {of: EpConform-Payload/Integers, sum: int64, equals: 9223372036854775807}}]'
    runs 0 sum.yaml --target host.yaml
    sed -i.bak s/807/806/ sum.yaml
    runs 1 sum.yaml --target host.yaml
    expect_equal "$(result '.failures[].actual')" 'a sum of 9223372036854775807'
}

test_a_long_step_name_keeps_its_events_and_its_reply() {
    set_up
    local name
    for length in 195 1000 1001; do
        name=$(printf "%0${length}d" 0)
        write long.yaml 'title: Long' 'session: {providers: [EpConform-Agent]}' \
            "steps: [{emit: {count: 3}, as: $name}, {gc: {count: 2}, as: ${name:1}g}, emit]" 'expect:' \
            "  - count: {of: EpConform-Agent/Tick, during: '$name', equals: 3}" \
            "  - count: {of: EpConform-Agent/Tick, min: '\${${name:1}g.collections}'}"
        runs $((length > 1000 ? 2 : 0)) long.yaml --target host.yaml
    done
    expect_output "a step's name may have 1000 characters"
}

test_a_word_that_a_described_field_can_never_be_fails_the_check() {
    set_up
    write word.yaml 'title: Word' 'session: {providers: [EpConform-Agent]}' 'steps: [emit]' \
        'expect: [{absent: {of: EpConform-Agent/1, where: {index: zero}}}]'
    runs 1 word.yaml --target host.yaml
    expect_output "of a type that is never 'zero'"
}

test_a_frame_has_no_name_in_a_trace_without_methods() {
    set_up
    write top.yaml 'title: Top' 'session: {providers: [EpConform-Agent]}' 'steps: [emit]' \
        'expect: [{fields: {of: EpConform-Agent/Tick, are: {$top: {not: Main}}}}]'
    runs 1 top.yaml --target host.yaml
}

test_a_pattern_that_pcre2_cannot_decide_gives_no_pass() {
    set_up
    write costly.yaml 'title: Costly' 'session: {providers: [EpConform-Payload]}' \
        "steps: [{write: {event: Text, text: '$(printf %060d 0)'}}]" \
        "expect: [{absent: {of: EpConform-Payload/Text, where: {text: {matches: '(0|00)+\\1[12]|0+'}}}}]"
    runs 2 costly.yaml --target host.yaml
    expect_output "meets PCRE2's limits"
}

test_a_thread_cannot_be_chosen_if_the_agents_is_not_known() {
    set_up
    wrapped_host nameless '"$host" | sed -u "1s/thread=[0-9]*/thread=0/"'
    local thread lines=('title: Threads' 'steps: [emit]')
    for thread in agent other; do
        write "$thread.yaml" "${lines[@]}" "expect: [{count: {of: EpConform-Agent/Tick, thread: $thread}}]" \
            'session: {via: startup, providers: [EpConform-Agent], markers: "${markers}"}' \
            'cases: {marked: {with: {markers: true}}, bare: {with: {markers: false}}}'
    done
    runs 1 agent.yaml other.yaml --target nameless.yaml
    expect_equal "$(result '.failures[0].kind // .outcome')" 'protocol pass protocol mismatch'
}

test_a_slip_in_a_verb_or_a_key_is_bad_input() {
    set_up
    write verb.yaml 'title: Verb' 'steps: [{emitt: {count: 3}}]'
    runs 2 verb.yaml --target host.yaml
    expect_output "verb.yaml:2:10: unknown verb 'emitt'; did you mean 'emit'?"
    expect_no_output 'as expected'
    write key.yaml 'title: Key' 'steps: [{emit: {cuont: 3}}]'
    runs 2 key.yaml --target host.yaml
    expect_output "has no key 'cuont'; did you mean 'count'?"
    # An agent may have verbs of its own, and one that it lacks is still its failure.
    fake_agent willing
    runs 0 verb.yaml key.yaml --target willing.yaml
    asks fly.yaml fly
    runs 1 fly.yaml --target host.yaml
}

test_lines_with_a_tag_are_no_answers() {
    set_up
    asks gc.yaml gc
    fake_agent dumps 'gc=echo "[createdump] Writing a dump"' 'end=echo "[createdump] Done"'
    runs 0 gc.yaml --target dumps.yaml
    fake_agent babbles 'end=echo "[createdump] Done"; echo more'
    runs 1 gc.yaml --target babbles.yaml
}

# file_gives STATUS FILE REPLY
file_gives() {
    write file.yaml 'title: A file' "steps: [gc, {file: $2, reply: {$3}}]"
    runs "$1" file.yaml --target writes.yaml
}

test_a_files_content_is_in_the_reply() {
    set_up
    fake_agent writes 'gc=printf "HEAD\6\0\0\0ab\7\0\0\0cde" >whole; head -c -1 whole >cut; mkfifo pipe
        printf "A\6\0\0\0aB\5\0\0\0" >tagged'
    file_gives 0 whole 'hex: {starts-with: "4845414406"}, text: {ends-with: "\ncde"}'
    file_gives 1 whole 'text: {contains: xyz}'
    file_gives 0 '{name: whole, records: {from: 4}}' 'records: 2, left-over: 0'
    file_gives 0 '{name: cut, records: {from: 4}}' 'records: 1, left-over: 6'
    file_gives 0 '{name: whole, records: {size-at: 4}}' 'records: 0, left-over: 17'
    file_gives 0 '{name: tagged, records: {size-at: 1}}' 'records: 2, left-over: 0'
    file_gives 0 pipe 'count: 1, text: {missing: true}'
}

test_until_counts_only_the_events_that_match() {
    set_up
    write until.yaml 'title: Until' 'session: {providers: [EpConform-Agent]}' \
        'steps: [{emit: {count: 2}, repeat: "${repeat}",' \
        '  until: {of: EpConform-Agent/Tick, where: {index: "${index}"}, count: 1, required: true}}]' \
        'cases: {comes: {with: {index: 1, repeat: 100000}}, never: {with: {index: 2, repeat: 2000}},' \
        '  comes-after-the-last-repeat: {with: {index: 1, repeat: 1}}}'
    runs 1 until.yaml --target host.yaml
    expect_equal "$(result .outcome)" 'pass pass fail'
}

test_activities_have_paths() {
    set_up
    write path.yaml 'title: Paths' 'steps: [{activity: {depth: 2}}]' \
        'session: {providers: [EpConform-Payload, "System.Threading.Tasks.TplEventSource:0x80"]}' 'expect:' \
        '  - values: {of: EpConform-Payload/WorkStart, field: $activity-path, are: [//1/1, //1/1/1]}' \
        '  - values: {of: EpConform-Payload/WorkStart, field: $related-path, are: [none, //1/1]}'
    runs 0 path.yaml --target host.yaml
}

test_a_count_does_not_hold_its_events() {
    set_up
    DOTNET_EnableEventPipe=1 DOTNET_EventPipeOutputPath=trace DOTNET_EventPipeConfig=EpConform-Agent:0:5 \
        DOTNET_EventPipeRundown=0 DOTNET_EventPipeEnableStackwalk=0 DOTNET_EventPipeCircularMB=400 \
        "$host" <<<'emit count=500000 threads=2' >answers
    ticks ticks.yaml 0 1000000
    # Holding them would take 130 MB.
    expect_status 0 bash -c 'ulimit -v 60000 && exec "$@"' - "$root/build/bin/epconform" verify ticks.yaml trace
}

test_events_too_many_to_keep_are_read_again_by_window_and_in_order() {
    set_up
    write many.yaml 'title: Many' 'session: {via: ipc, providers: [EpConform-Agent], stacks: false}' 'steps:' \
        '  - {emit: {count: 20000, threads: 2}, as: first}' '  - {emit: {count: 3}, as: second}' 'expect:' \
        '  - count: {of: EpConform-Agent/Tick, during: first, equals: 40000}' '  - count: {of: EpConform-Agent/Tick, during: second, equals: 3}' \
        '  - increasing: {of: EpConform-Agent/Tick, during: first, field: index, per: thread, from: 0, by: 1}'
    runs 0 many.yaml --target host.yaml
}

test_until_knows_keywords_by_name_and_refuses_methods() {
    set_up
    write until.yaml 'title: Until' 'session: {providers: ["Microsoft-Windows-DotNETRuntime:gc:4"]}' \
        'steps: [{gc: {}, repeat: 5000,' \
        '  until: {of: GCStart, where: {$keywords: {has-flags: gc}}, count: 1, required: true}}]'
    runs 0 until.yaml --target host.yaml
    sed -i.bak 's/$keywords: {has-flags: gc}/$top: {not: Main}/' until.yaml
    runs 2 until.yaml --target host.yaml
    expect_output 'a live stream has no method names'
}

test_a_forbidden_event_may_be_among_the_lost_ones() {
    set_up
    # Nothing empties the buffers of a file session that does not stream.
    local check lines=('title: Lost' 'steps: [{emit: {count: 200000}}, {emit: {event: Red}}, gc]'
        'env: {DOTNET_EventPipeOutputStreaming: 0}'
        'session: {providers: [EpConform-Agent, "Microsoft-Windows-DotNETRuntime:gc:4"],'
        '  via: startup, buffer-mb: 1, markers: false, tolerate: [loss]}')
    for check in 'absent: GCStart' 'count: {of: GCStart, equals: 0}'; do
        write lost.yaml "${lines[@]}" "expect: [{$check}]"
        runs 3 lost.yaml --target host.yaml --retries 0
        expect_output 'a forbidden event may be among'
    done
    write lost.yaml "${lines[@]}" 'expect: [{absent: GCStart}, {trace: {lost: {min: 1}}}]'
    runs 0 lost.yaml --target host.yaml
    write lost.yaml "${lines[@]}" 'expect: [{absent: EpConform-Agent/Red}]'
    runs 0 lost.yaml --target host.yaml
}

test_an_exit_code_is_a_value_only_where_a_variable_uses_it() {
    set_up
    fake_agent exits 'gc=echo ok result=7 exit-code=7; exit'
    write main.yaml 'title: Writes data.results' 'steps: [{gc: {}, as: a}]'
    runs 1 main.yaml --target exits.yaml
    expect_output 'Main returns 7'
}

test_what_needs_a_step_is_left_out_with_it() {
    set_up
    local lines=('title: Wings' 'session: {providers: [EpConform-Agent]}')
    write wings.yaml "${lines[@]}" \
        'steps: [{gc: {}, as: a, when: x.wings}, {emit: {count: "${a.collections}"}, as: b}, emit]' 'expect:' \
        '  - count: {of: EpConform-Agent/Tick, during: b}' \
        '  - count: {of: EpConform-Agent/Tick, min: "${a.collections}"}' \
        '  - count: {of: EpConform-Agent/Tick}'
    runs 0 wings.yaml --target host.yaml
    expect_equal "$(result '.skipped_steps[], .skipped_checks[]')" 'a b count count-2'
    write wings.yaml "${lines[@]}" 'steps: [{emit: {}, when: x.wings}]' 'expect: [{absent: EpConform-Agent/Tick}]'
    runs 3 wings.yaml --target host.yaml
    expect_outcomes wings=unsupported
}

test_a_file_step_must_check_something() {
    set_up
    write file.yaml 'title: A dump is written' 'steps: [{file: "*.dmp"}]'
    runs 2 file.yaml --target host.yaml
    expect_output 'this step can never fail'
}

run_tests
