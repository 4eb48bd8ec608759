#!/usr/bin/env bash
# Builds by name, from a feed that is a shell script and whose every build is a host.
# shellcheck disable=SC2016 source=harness/run/runlib.sh
source "$(dirname "$0")/../run/runlib.sh"

set_up_feed() {
    set_up
    export XDG_CACHE_HOME=$PWD/cache HOST=$host LOG=$PWD/log
    touch log
    write published 1.0.9 1.0.10 1.0.2 1.1.0-rc.1 2.0.0-rc.10 2.0.0-rc.9 'no version' 1.0.2
    write list '#!/bin/sh' 'echo list >>"$LOG"' 'cp "$EPCONFORM_CALLER/published" versions'
    write fetch '#!/bin/sh' 'echo "$EPCONFORM_VERSION $EPCONFORM_PLATFORM" >>"$LOG"' \
        'printf "half\033way\n"' 'touch part' 'eval "$MEANWHILE"' \
        'grep -qx "$EPCONFORM_VERSION" "$EPCONFORM_CALLER/published" && ln -s "$HOST" runtime'
    chmod +x list fetch
    write toy.yaml 'command: [./missing]' 'build:' '  list: [./list]' '  fetch: [./fetch]' \
        '  inputs: fetch' '  fetch-hint: Ask the shop.' '  platform: toy' '  command: ["${build}/runtime"]' \
        '  env: {BUILD: "${version}/${platform}"}'
    asks gc.yaml gc
}

# is_build TARGET VERSION/PLATFORM
is_build() {
    write which.yaml 'title: Which' "steps: [{getenv: {name: BUILD}, reply: {value: $2}}]"
    runs 0 which.yaml --target "$1"
}

expect_log() {
    expect_equal "$(paste -sd, log)" "$1"
}

expect_cached() {
    expect_equal "$(find cache -name part | wc -l)" "$1"
}

test_a_build_is_fetched_once_and_its_progress_is_shown_as_text() {
    set_up_feed
    is_build toy.yaml@1.0.9 1.0.9/toy
    expect_output 'getting toy.yaml@1.0.9'
    expect_output 'half\x1bway'
    is_build toy.yaml@1.0.9 1.0.9/toy
    expect_no_output getting
    expect_log '1.0.9 toy'
    expect_status 0 epconform fetch toy.yaml@1.0.9
    [[ -x $(cat output)/runtime ]] || fail "fetch printed $(cat output)"
    expect_status 2 epconform fetch toy.yaml
}

test_a_line_means_its_newest_release_or_else_its_newest_preview() {
    set_up_feed
    is_build toy.yaml@1 1.0.10/toy
    is_build toy.yaml@1.1 1.1.0-rc.1/toy
    is_build toy.yaml@2 2.0.0-rc.10/toy
    expect_log 'list,1.0.10 toy,1.1.0-rc.1 toy,2.0.0-rc.10 toy'
    runs 2 gc.yaml --target toy.yaml@3
    expect_output "'toy.yaml@3' has no build of version 3; there are 1.0.2, 1.0.9, 1.0.10, 1.1.0-rc.1,"
}

test_a_pinned_line_keeps_to_its_build_and_asks_no_feed() {
    set_up_feed
    export EPCONFORM_PINS=$'other@1.0.2 toy.yaml@1.0.9\nother@2.0.0'
    is_build toy.yaml@1 1.0.9/toy
    is_build toy.yaml@1.0.2 1.0.2/toy
    expect_log '1.0.9 toy,1.0.2 toy'
    is_build toy.yaml@2 2.0.0-rc.10/toy
    EPCONFORM_PINS=toy.yaml@1 runs 2 gc.yaml --target toy.yaml@1
    expect_output "EPCONFORM_PINS has 'toy.yaml@1'"
}

test_an_old_list_is_renewed_and_serves_if_the_feed_is_down() {
    set_up_feed
    is_build toy.yaml@1 1.0.10/toy
    echo 1.0.11 >>published
    printf 1 | tee cache/epconform/builds/*/versions-*/.used >/dev/null
    is_build toy.yaml@1 1.0.11/toy
    rm published
    printf 1 | tee cache/epconform/builds/*/versions-*/.used >/dev/null
    is_build toy.yaml@1 1.0.11/toy
    expect_output 'the last answer stands'
    [[ $(tail -n 1 output) != epconform:* ]] || fail "a sound run ends with $(tail -n 1 output)"
}

test_a_run_keeps_to_its_build_when_the_inputs_change_under_it() {
    set_up_feed
    MEANWHILE='echo "# changed" >>"$EPCONFORM_CALLER/fetch"' is_build toy.yaml@1.0.9 1.0.9/toy
    is_build toy.yaml@1.0.9 1.0.9/toy
    expect_log '1.0.9 toy,1.0.9 toy'
}

test_a_build_that_cannot_be_had_is_named_and_leaves_nothing() {
    set_up_feed
    runs 2 gc.yaml --target toy.yaml@1.0.3 --target host.yaml
    expect_output 'cannot get toy.yaml@1.0.3:'
    expect_output 'fetch ended with status 1. Ask the shop.'
    expect_equal "$(result .outcome)" pass
    expect_cached 0
}

test_a_wrong_name_is_refused_before_anything_runs() {
    set_up_feed
    local name
    for name in toy.yaml@ toy.yaml@latest 'toy.yaml@1.0.9;id' toy.yaml@1.x toy.yaml@1.0.0-; do
        runs 2 gc.yaml --target "$name"
        expect_output 'a version such as 10 or 10.0.12 must follow the @'
    done
    runs 2 gc.yaml --target toy.yaml@1.0.9/../x
    expect_output 'a platform such as linux-arm64 must follow the /'
    runs 2 gc.yaml --target mono-like@10
    expect_output "the target 'mono-like@10' takes nothing after an @"
    expect_log ''
}

test_an_interrupted_or_killed_fetch_is_never_taken_for_a_build() {
    set_up_feed
    MEANWHILE='kill -INT $PPID; sleep 600' expect_status 3 epconform fetch toy.yaml@1.0.9
    expect_cached 0
    MEANWHILE='kill -KILL $PPID; exit' expect_status 137 epconform fetch toy.yaml@1.0.9
    expect_cached 1
    printf 1 | tee cache/epconform/builds/*/unfinished-*/.used >/dev/null
    is_build toy.yaml@1.0.9 1.0.9/toy
    expect_cached 1
}

test_two_runs_may_fetch_one_build_at_once() {
    set_up_feed
    export MEANWHILE='until [ "$(wc -l <"$LOG")" = 2 ]; do sleep 0.05; done'
    epconform run gc.yaml --target toy.yaml@1.0.9 >first 2>&1 &
    runs 0 gc.yaml --target toy.yaml@1.0.9
    wait $! || fail "$(cat first)"
    expect_cached 1
}

test_a_version_passes_through_extends() {
    set_up_feed
    write heir.yaml 'extends: toy.yaml'
    write fixed.yaml 'extends: toy.yaml@1.0.2'
    write own.yaml 'extends: toy.yaml@1.0.10' "command: ['$host']"
    is_build heir.yaml@1.0.9 1.0.9/toy
    is_build fixed.yaml 1.0.2/toy
    runs 0 gc.yaml --target own.yaml
    expect_log '1.0.9 toy,1.0.2 toy'
    runs 2 gc.yaml --target fixed.yaml@1.0.9
    expect_output "fixed.yaml:1:10: 'toy.yaml@1.0.2' has its version already"
}

test_another_platform_gets_its_row_and_says_what_is_missing() {
    set_up_feed
    echo '  platforms: platforms.yaml' >>toy.yaml
    echo '  foreign: {env: {BUILD: foreign}}' >>toy.yaml
    write platforms.yaml 'platforms:' '  big-*: {launcher: [env, "BUILD=emulated/${platform}"]}' \
        '  rare: {needs: [{file: emulator, hint: Install it.}]}'
    is_build toy.yaml@1.0.9/toy 1.0.9/toy
    is_build toy.yaml@1.0.9/big-iron emulated/big-iron
    is_build toy.yaml@1.0.9/other foreign
    runs 2 gc.yaml --target toy.yaml@1.0.9/rare
    expect_output 'emulator is missing. Install it.'
    expect_log '1.0.9 toy,1.0.9 big-iron,1.0.9 other'
}

test_an_argument_takes_the_first_form_that_fits() {
    set_up_feed
    mkdir -p plain marked shelf/{1.0.9,1.0.10,2.0.0} odd@1
    touch marked/mark
    write forms.yaml 'command: [./missing]' 'argument:' \
        "  - {versions-in: '\${argument-path}', command: ['$host'], env: {BUILD: '\${version}'}}" \
        "  - {if-file: '\${argument-path}/mark', command: ['$host'], env: {BUILD: marked}}" \
        "  - {command: ['$host'], env: {BUILD: '\${argument}'}}"
    is_build forms.yaml:marked marked
    is_build forms.yaml:plain plain
    is_build forms.yaml:odd@1 odd@1
    is_build forms.yaml:shelf@1 1.0.10
    runs 2 gc.yaml --target forms.yaml:shelf@1.0.2
    expect_output 'has no build of version 1.0.2; there are 1.0.9, 1.0.10, 2.0.0'
    runs 2 gc.yaml --target forms.yaml:plain@1
    expect_output "has no build of version 1; there is none in $PWD/plain"
}

test_an_interrupt_while_the_builds_are_listed_is_no_verdict() {
    set_up_feed
    write list '#!/bin/sh' 'kill -INT $PPID' 'sleep 600'
    expect_status 3 epconform run gc.yaml --target toy.yaml@1
    expect_output interrupted
    expect_no_output 'Ask the shop.'
}

test_a_doctor_s_draft_names_the_same_build_from_any_folder() {
    set_up_feed
    mkdir -p shelf/1.0.9
    write forms.yaml 'command: [./missing]' "argument: {versions-in: '\${argument-path}', command: ['$host']}"
    expect_status 0 epconform doctor --target toy.yaml@1.0.9 --draft other/named.yaml
    is_build other/named.yaml 1.0.9/toy
    expect_status 0 epconform doctor --target forms.yaml:shelf@1 --draft other/chosen.yaml
    runs 0 gc.yaml --target other/chosen.yaml
}

run_tests
