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
    expect_output 'Using the list in the cache'
    [[ $(tail -n 1 output) != epconform:* ]] || fail "a sound run ends with $(tail -n 1 output)"
}

test_a_run_keeps_to_its_build_when_the_inputs_change_under_it() {
    set_up_feed
    MEANWHILE='echo "# changed" >>"$EPCONFORM_CALLER/fetch"' is_build toy.yaml@1.0.9 1.0.9/toy
    is_build toy.yaml@1.0.9 1.0.9/toy
    expect_log '1.0.9 toy,1.0.9 toy'
}

test_a_damaged_build_is_fetched_again() {
    set_up_feed
    local build damage
    build=$(epconform fetch toy.yaml@1.0.9)
    for damage in 'echo x >part' 'rm runtime' 'chmod +x part' 'touch extra' 'rm .hashes' 'rm -r "$PWD"; : >"$PWD"'; do
        (cd "$build" && eval "$damage")
        is_build toy.yaml@1.0.9 1.0.9/toy
        expect_output 'again, because the copy in the cache is damaged'
    done
    is_build toy.yaml@1.0.9 1.0.9/toy
    expect_no_output getting
}

test_a_large_file_is_read_again_although_its_size_and_date_are_the_same() {
    set_up_feed
    local build
    build=$(MEANWHILE='head -c 5000000 /dev/zero >large' epconform fetch toy.yaml@1.0.9)
    # The hash of a file is stored once it is a few seconds old.
    for _ in {1..20}; do
        [[ ! -d cache/epconform/hashes ]] || break
        sleep 0.5
        epconform fetch toy.yaml@1.0.9 >/dev/null
    done
    expect_log '1.0.9 toy'
    [[ -d cache/epconform/hashes ]] || fail "no hash was stored"
    touch -r "$build/large" date
    printf x | dd of="$build/large" conv=notrunc status=none
    touch -r date "$build/large"
    expect_status 0 epconform fetch toy.yaml@1.0.9
    expect_output damaged
}

# fetches COUNT: toy.yaml@1.0.9 has then been fetched that many times.
fetches() {
    expect_status 0 epconform fetch "$work/toy.yaml@1.0.9"
    expect_equal "$(wc -l <"$LOG")" "$1"
}

test_a_build_is_fetched_again_when_what_it_depends_on_changes() {
    set_up_feed
    write feed/a.pkg one
    export MEANWHILE='printf "%s\n" "$EPCONFORM_CALLER/feed	*.pkg" "$EPCONFORM_CALLER/optional" \$FEED >.depends'
    fetches 1
    write feed/unrelated text
    write feed/a.pkg one
    fetches 1
    write feed/a.pkg two
    fetches 2
    expect_output 'what it was made from has changed'
    write feed/b.pkg two
    fetches 3
    touch optional
    fetches 4
    FEED=other fetches 5
    # A stale build is never a fallback.
    rm published
    expect_status 2 epconform fetch toy.yaml@1.0.9
}

test_what_changes_during_a_fetch_or_cannot_be_watched_is_fetched_again() {
    set_up_feed
    MEANWHILE='echo "$EPCONFORM_CALLER/package" >.depends; sleep 0.05; echo new >"$EPCONFORM_CALLER/package"' fetches 1
    MEANWHILE='echo always >.depends' fetches 2
    fetches 3
    fetches 3
}

test_each_config_file_has_its_own_builds_and_list() {
    set_up_feed
    echo '  config-files: feeds.config' >>toy.yaml
    write one/feeds.config same
    write two/feeds.config same
    write one/below/published 1.0.1
    write two/published 1.0.2
    cd one/below
    [[ $(epconform fetch "$work/toy.yaml@1") == */1.0.1-* ]] || fail "not 1.0.1"
    cd ../../two
    [[ $(epconform fetch "$work/toy.yaml@1") == */1.0.2-* ]] || fail "not 1.0.2"
    mkdir below
    cd below
    epconform fetch "$work/toy.yaml@1" >/dev/null
    cd "$work"
    expect_log 'list,1.0.1 toy,list,1.0.2 toy'
}

test_a_fetch_without_inputs_is_keyed_by_all_that_it_is_given() {
    set_up_feed
    write copy.sh 'cat "$EPCONFORM_ARGUMENT/name" >name || basename "$EPCONFORM_ARGUMENT" >name; echo "$1" >>name'
    write copy.yaml 'command: [./missing]' "argument: {fetch: [sh, '\${here}/copy.sh', '\${env.FLAVOR}'], command: ['\${build}/x']}"
    write a/name first
    write b/name second
    holds() { expect_equal "$(xargs <"$(epconform fetch "copy.yaml:$1" 2>/dev/null)/name")" "$2"; }
    export FLAVOR=debug
    holds a 'first debug'
    holds b 'second debug'
    holds branch-1 'branch-1 debug'
    holds branch-2 'branch-2 debug'
    write a/name rebuilt
    holds a 'rebuilt debug'
    FLAVOR=release holds a 'rebuilt release'
    echo 'echo more >>name' >>copy.sh
    holds a 'rebuilt debug more'
}

# hash_of TARGET
hash_of() {
    expect_status 0 epconform run gc.yaml --target "$1" --json hashed.json
    jq -r '.targets[0].hash' hashed.json
}

test_reports_tell_a_patched_build_from_the_stock_one() {
    set_up_feed
    cp "$host" copy
    write copy.yaml 'command: [./copy]'
    local stock
    stock=$(hash_of copy.yaml)
    expect_output "hash $stock"
    expect_equal "$(hash_of host.yaml)" "$stock"
    echo patch >>copy
    [[ $(hash_of copy.yaml) != "$stock" ]] || fail "the patched program has the same hash"
    write runtime/runtime.wasm stock
    write engine.yaml "command: [sh, -c, '$host', '\${here}/runtime']"
    stock=$(hash_of engine.yaml)
    write runtime/runtime.wasm patched
    [[ $(hash_of engine.yaml) != "$stock" ]] || fail "the patched folder has the same hash"
    [[ $(hash_of toy.yaml@1.0.9) != "$(HOST=$PWD/copy hash_of toy.yaml@1.0.2)" ]] ||
        fail "the patched build has the same hash"
}

test_a_runtime_is_hashed_by_the_binaries_beside_its_corelib() {
    set_up_feed
    write framework/CoreLib.dll stock
    write framework/libruntime.so stock
    write agent.sh '#!/bin/sh' "echo hello protocol=1 runtime=r version=1 pid=1 thread=1 os=o arch=a build=b corelib=$PWD/framework/CoreLib.dll" \
        'while read -r line; do eval "$ON_REQUEST"; echo ok; done'
    chmod +x agent.sh
    write agent.yaml 'command: [./agent.sh]'
    local stock
    stock=$(hash_of agent.yaml)
    write framework/notes.txt any
    expect_equal "$(hash_of agent.yaml)" "$stock"
    write framework/libruntime.so patched
    [[ $(hash_of agent.yaml) != "$stock" ]] || fail "the patched library has the same hash"
    runs 2 gc.yaml --target agent.yaml --env "ON_REQUEST=echo rebuilt >$PWD/framework/libruntime.so"
    expect_output 'its files changed during the run'
}

test_a_full_cache_disk_ends_the_fetch_at_once() {
    set_up_feed
    write full.c '#include <sys/statvfs.h>' \
        'int statvfs(const char *path, struct statvfs *disk) { *disk = (struct statvfs){.f_blocks = 1}; return !path; }'
    cc -shared -fPIC -D_FILE_OFFSET_BITS=64 -o full.so full.c
    MEANWHILE='sleep 600' expect_status 2 env LD_PRELOAD="$PWD/full.so" ASAN_OPTIONS=verify_asan_link_order=0 \
        "$EPCONFORM" fetch toy.yaml@1.0.9
    expect_output 'the disk of the cache is full'
    expect_no_output 'Ask the shop.'
    expect_cached 0
}

test_the_install_hint_is_only_for_a_missing_tool() {
    set_up_feed
    echo '  install-hint: Install the fetcher.' >>toy.yaml
    expect_status 2 epconform fetch toy.yaml@1.0.3
    expect_no_output 'Install the fetcher.'
    rm fetch
    expect_status 2 epconform fetch toy.yaml@1.0.9
    expect_output 'Install the fetcher.'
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
