#!/usr/bin/env bash
# bisect, on a feed of toy builds, and the suite under `git bisect run`.
# shellcheck disable=SC2016 source=harness/run/runlib.sh
source "$(dirname "$0")/../run/runlib.sh"

# Builds 1.0.0 to 1.0.20. The verb `gc` is fixed in 1.0.13, and `load` is broken from 1.0.4.
set_up_feed() {
    set_up
    export XDG_CACHE_HOME=$work/cache
    seq -f 1.0.%g 0 20 | tee listed >published
    write list '#!/bin/sh' "cat '$work/listed' >versions"
    write fetch '#!/bin/sh' "grep -qx \"\$EPCONFORM_VERSION\" '$work/published'"
    chmod +x list fetch
    fake_agent toy 'gc=echo "$BUILD" >>"$work/tried"; ((${BUILD##*.} >= 13)) || exit 3' \
        'load=((${BUILD##*.} < 4)) || exit 3' 'throw=echo >>"$work/thrown"'
    write toy.yaml 'command: [./missing]' 'build:' '  list: [./list]' '  fetch: [./fetch]' \
        '  platform: toy' '  command: ["${here}/toy.sh"]' '  env: {BUILD: "${version}", FOLDER: "${build}"}'
    cp toy.yaml toy.saved
    asks gc.yaml gc
    asks load.yaml load
    asks throw.yaml throw
}

# bisects STATUS ARGUMENT...
bisects() {
    expect_status "$1" epconform bisect --from toy.yaml@1.0.0 --to toy.yaml@1 --json found.json "${@:2}"
}

found() {
    jq -r "[$1] | join(\" \") | gsub(\"toy.yaml@\"; \"\")" found.json
}

test_it_halves_its_way_to_the_change() {
    set_up_feed
    bisects 0 gc.yaml throw.yaml
    expect_output 'before the change is toy.yaml@1.0.12, and the first after it is toy.yaml@1.0.13.'
    expect_equal "$(found '.last, .first, .skipped[]')" '1.0.12 1.0.13'
    (($(sort -u tried | wc -l) <= 7)) || fail "it tried $(xargs <tried)"
    expect_equal "$(wc -l <thrown)" 2
    expect_empty_tmpdir
}

test_it_follows_a_change_that_no_check_reads() {
    set_up_feed
    fake_agent toy 'gc=echo ok a=$((${BUILD##*.} >= 6)) b=$((${BUILD##*.} >= 17)); exit'
    cp toy.saved toy.yaml
    bisects 0 gc.yaml
    expect_equal "$(found '.behaviour[] | .last, .first, .changes[].field')" \
        '1.0.5 1.0.6 a 1.0.16 1.0.17 b'
    bisects 0 gc.yaml --change gc.b
    expect_equal "$(found '.last, .first')" '1.0.16 1.0.17'
}

test_cases_that_change_in_different_builds_are_all_followed() {
    set_up_feed
    bisects 0 gc.yaml load.yaml
    expect_equal "$(found '.changes[] | .scenario, .last, .first, .after')" \
        'load 1.0.3 1.0.4 fail gc 1.0.12 1.0.13 pass'
    expect_equal "$(found '.last, .first')" '1.0.3 1.0.4'
}

test_builds_that_cannot_be_had_are_stepped_over_and_named() {
    set_up_feed
    sed -i '/^1.0.1[01]$/d' listed
    sed -i '/^1.0.1[0-3]$/d' published
    bisects 0 gc.yaml
    expect_equal "$(found '.last, .first, .skipped[].build')" '1.0.9 1.0.14 1.0.10 1.0.11 1.0.12 1.0.13'
    expect_output 'toy.yaml@1.0.10 to toy.yaml@1.0.11: not among the versions on offer'
    expect_output '  toy.yaml@1.0.13: '
}

test_without_a_change_or_an_end_it_names_no_build() {
    set_up_feed
    bisects 1 throw.yaml
    expect_output 'The two ends do not differ'
    expect_equal "$(jq -c '[.last, .first]' found.json)" '[null,null]'
    rm -r cache && sed -i '/^1.0.0$/d' published
    bisects 2 gc.yaml
    expect_output 'toy.yaml@1.0.0 could not be used'
    [[ ! -e found.json ]] || fail "an earlier result is still there"
    expect_status 2 epconform bisect gc.yaml --from toy.yaml@1.0.1
    expect_output 'needs both --from and --to'
}

test_a_flaky_case_gives_no_verdict() {
    set_up_feed
    fake_agent toy 'gc=echo >>"$work/runs"; (($(wc -l <"$work/runs") % 3 != 1)) || exit 3'
    cp toy.saved toy.yaml
    bisects 3 gc.yaml
    expect_output 'gc is flaky'
    expect_no_output 'The last build before'
    expect_equal "$(jq -c '[.first, .changes, .flaky[0].scenario]' found.json)" '[null,[],"gc"]'
}

test_a_mismatch_that_becomes_a_crash_is_a_change() {
    set_up_feed
    fake_agent toy 'gc=((${BUILD##*.} < 7)) || kill -SEGV $$'
    cp toy.saved toy.yaml
    write gc.yaml 'title: A reply' 'steps: [{gc: {}, reply: {n: 1}}]'
    bisects 0 gc.yaml
    expect_equal "$(found '.changes[] | .last, .first, .before, .after')" '1.0.6 1.0.7 fail fail'
}

test_cases_that_no_end_supports_give_no_verdict() {
    set_up_feed
    echo 'requires: [x.absent]' >>gc.yaml
    bisects 3 gc.yaml
    expect_output 'Nothing was checked'
}

# The script is the manual's own, and the runtime's build is one that installs a toy.
test_git_bisect_finds_the_commit_with_the_manuals_script() {
    needs git
    set_up
    mkdir bin repo && ln -s "$EPCONFORM" bin/epconform && cd repo
    sed -n '/^```sh file=judge.sh/,/^```$/p' "$root/docs/backports.md" | grep -v '^```' >../judge.sh
    asks ../gc.yaml gc
    write build.sh '#!/bin/sh'
    chmod +x build.sh
    git init -q
    local n
    for n in {1..9}; do
        fake_agent toy "gc=((5 > $n)) || exit 3"
        ((n != 7)) || echo 'command: [./missing]' >toy.yaml
        git add . && git -c user.name=t -c user.email=t@example.org commit -qm "change $n"
    done
    git bisect start HEAD HEAD~8 >/dev/null
    PATH=$work/bin:$PATH git bisect run sh ../judge.sh ../gc.yaml --target toy.yaml >../output 2>&1
    expect_equal "$(git log -1 --format=%s refs/bisect/bad)" 'change 5'
}

run_tests
