#!/usr/bin/env bash
# The step `code`, with a scripted agent, compiler and linker.
# shellcheck disable=SC2016 source=harness/run/runlib.sh
source "$(dirname "$0")/../run/runlib.sh"

# The name of own.cs, as set_up_code writes it.
own=own_e93ba4cc50c521b9

# set_up_code HELLO-KEYS: the target file agent.yaml, whose agent and tools note what they are asked.
set_up_code() {
    set_up
    export XDG_CACHE_HOME=$work/cache
    write agent.sh '#!/usr/bin/env bash' \
        "echo hello protocol=1 runtime=fake version=1.0 pid=\$\$ thread=\$\$ $1" \
        "while read -r line; do echo \"\${0##*/} \$line\" >>'$work/asked'; echo ok result=7; done"
    write compile.sh '#!/usr/bin/env bash' "echo \"\$EPCONFORM_ARGUMENT\" >>'$work/compiled'" \
        '! grep -Hn wrong "$EPCONFORM_ARGUMENT" && cp "$EPCONFORM_ARGUMENT" "$EPCONFORM_FOLDER"'
    write link.sh '#!/usr/bin/env bash' "echo \"\$EPCONFORM_ARGUMENT\" >>'$work/linked'" \
        "cp '$work/agent.sh' \"\$EPCONFORM_FOLDER/linked.sh\""
    chmod +x ./*.sh
    write agent.yaml 'command: [./agent.sh]' 'code:' '  compile: {command: [./compile.sh]}' \
        '  link: {command: [./link.sh], program: linked.sh}'
    write cases/own.cs 'right'
    write cases/own.yaml 'title: Own' 'steps: [{code: own.cs, reply: {result: 7}}]'
}

test_a_source_is_compiled_once_and_again_when_it_changes() {
    set_up_code code=loads
    runs 0 cases --target agent.yaml --repeat 2
    runs 0 cases --target agent.yaml
    expect_equal "$(cat compiled)" "$work/cases/own.cs"
    grep -qE "^agent.sh code name=$own path=$work/cache/.*/$own.dll mode=call$" asked
    write cases/own.cs 'still right'
    runs 0 cases --target agent.yaml
    expect_equal "$(wc -l <compiled)" 2
    [[ ! -e linked ]]
}

test_a_damaged_assembly_or_linked_agent_is_made_again() {
    set_up_code code=linked
    runs 0 cases --target agent.yaml
    : >"$(find cache -name own.cs)"
    runs 0 cases --target agent.yaml
    expect_output 'getting a build of cases/own.cs again, because the copy in the cache is damaged'
    : >"$(find cache -name linked.sh)"
    runs 0 cases --target agent.yaml
    expect_output 'linked in again, because the copy in the cache is damaged'
}

test_another_build_of_the_same_version_is_linked_again() {
    set_up_code code=linked
    runs 0 cases --target agent.yaml
    echo '# patched' >>agent.sh
    runs 0 cases --target agent.yaml
    expect_equal "$(wc -l <linked) $(wc -l <compiled)" '2 1'
}

test_the_hint_is_for_a_missing_compiler_and_not_for_an_error_in_the_source() {
    set_up_code code=loads
    sed -i 's|compile.sh]|&, hint: Install the SDK.|' agent.yaml
    write cases/own.cs 'wrong'
    expect_status 2 epconform run cases --target agent.yaml
    expect_no_output 'Install the SDK.'
    write compile.sh '#!/bin/sh'
    expect_status 2 epconform run cases --target agent.yaml
    expect_output 'compile.sh wrote no file'
    rm compile.sh
    expect_status 2 epconform run cases --target agent.yaml
    expect_output 'Install the SDK.'
}

test_what_the_agent_has_built_in_is_not_compiled() {
    set_up_code "code=linked built-in=other_1,$own"
    runs 0 cases --target agent.yaml
    expect_equal "$(cat asked)" "agent.sh code name=$own mode=call"
    [[ ! -e compiled && ! -e linked ]]
}

test_an_agent_that_cannot_load_is_linked_anew() {
    set_up_code code=linked
    write cases/lib.dll ''
    write cases/own.yaml 'title: Own' 'steps: [{code: own.cs}, {code: {assembly: lib.dll}}, {code: own.cs}]'
    runs 0 cases --target agent.yaml
    grep -qE "^$work/cache/[^;]*/$own.dll;$work/cases/lib.dll$" linked
    expect_equal "$(cut -d' ' -f1,3 asked | tr '\n' ' ')" \
        "linked.sh name=$own linked.sh name=lib linked.sh name=$own "
    write other.yaml 'extends: ./agent.yaml' 'command: [./agent.sh]'
    runs 3 cases --target other.yaml
    expect_equal "$(result .reason)" 'needs a target file that says how to link code into the agent'
}

test_a_method_gets_its_arguments_and_earlier_replies() {
    set_up_code code=loads
    write cases/lib.dll ''
    write cases/own.yaml 'title: Own' 'steps:' '  - {code: {assembly: lib.dll}, as: first}' \
        '  - code: {assembly: lib.dll, method: A.B, mode: background, args: ["a b", "", "${first.result}"]}'
    runs 0 cases --target agent.yaml
    expect_equal "$(tail -n 1 asked)" \
        "agent.sh code name=lib path=$work/cases/lib.dll method=A.B mode=background arg1=\"a b\" arg2=\"\" arg3=7"
}

test_a_mistake_in_the_code_ends_the_run_before_any_case() {
    set_up_code code=loads
    write cases/own.cs 'right' 'wrong'
    expect_status 2 epconform run cases --target agent.yaml
    expect_output 'own.cs:2:wrong'
    expect_output 'cases/own.yaml:2:'
    rm cases/own.cs
    expect_status 2 epconform run cases --target agent.yaml
    expect_output 'there is no file cases/own.cs'
    write cases/own.yaml 'title: Own' 'steps: [{code: {file: own.cs, metod: A}}]'
    expect_status 2 epconform run cases --target agent.yaml
    expect_output "did you mean 'method'"
    [[ ! -e asked ]]
}

test_an_agent_without_the_verb_is_unsupported() {
    set_up_code ''
    runs 3 cases --target agent.yaml --target host.yaml
    expect_equal "$(result .outcome)" 'unsupported unsupported'
    [[ ! -e asked && ! -e compiled ]]
}

test_another_agent_keeps_its_own_verb_of_that_name() {
    set_up_code ''
    write cases/own.yaml 'title: Own' 'steps: [{code: {size: 3}}]'
    runs 0 cases --target agent.yaml
    expect_equal "$(cat asked)" 'agent.sh code size=3'
}

run_tests
