#!/usr/bin/env bash
# The limits of docs/scenarios.md: a file that would cost much is refused, and cheaply.
# shellcheck source=tools/testlib.sh
source "$(dirname "$0")/../../tools/testlib.sh"

# The caps are on memory and processor time, so a busy machine does not matter.
capped() (
    ulimit -v 200000 -t 5
    epconform "$@"
)

# load STATUS TEXT, with the scenario on standard input.
load() {
    {
        echo 'title: loaded'
        cat
    } >s.yaml
    expect_status "$1" capped list ./s.yaml
    expect_output "$2"
}

# repeat COUNT TEXT, in which & is the number.
repeat() {
    seq "$1" | sed "s/.*/$2/" | tr -d '\n'
}

test_size() {
    printf 'title: loaded\nsteps: [gc]\n#%*s' $((1048576 - 27)) '' >full.yaml
    expect_status 0 capped list ./full.yaml
    echo >>full.yaml
    expect_status 2 capped list ./full.yaml
    expect_output 'larger than the limit of 1048576 bytes'
    truncate -s 8G full.yaml
    expect_status 2 capped list ./full.yaml
    expect_output 'larger than the limit'
}

test_nesting() {
    load 2 's.yaml:2:42: the document nests more than 32 deep' <<<"anchors: $(repeat 200000 '[')"
}

test_aliases() {
    local level
    for level in {1..20}; do
        echo "- &a$level [$(repeat 9 "*a$((level - 1)),")]"
    done | sed '1i anchors:\n- &a0 x' | load 2 'expands to more than 100000 nodes'
    load 2 'expands to more than 100000 nodes' <<<"anchors: [&a $(repeat 100000 x), $(repeat 9000 '*a,')]"
}

test_variables() {
    load 2 'the value expands to more than 1 MiB' <<EOF
env: {A: "$(repeat 9000 "\${a}")"}
cases: {c: {with: {a: $(repeat 50000 x)}}}
EOF
    load 2 'variables expand to more than 100000 nodes' <<EOF
steps: [$(repeat 9000 "'\${a}',")]
cases: {c: {with: {a: [$(repeat 9000 x,)]}}}
EOF
}

test_cases() {
    load 0 loaded <<<"steps: [gc]"$'\n'"cases: {$(repeat 200 'c&: ,')}"
    load 2 'a scenario may have 200 cases' <<<"steps: [gc]"$'\n'"cases: {$(repeat 201 'c&: ,')}"
    load 2 'the cases together expand to more than 100000 nodes' <<EOF
exit: [$(repeat 90000 0,)]
steps: [gc]
cases: {$(repeat 200 'c&: ,')}
EOF
}

test_checks() {
    load 0 loaded <<<"session: {providers: P}"$'\n'"expect: [$(repeat 1000 '{absent: P\/E},')]"
    load 2 'more than 1000 items' <<<"session: {providers: P}"$'\n'"expect: [$(repeat 30000 '{absent: P\/E},')]"
}

test_regular_expressions() {
    load 2 'too large' <<<"exit: {matches: '((.{1,64}){0,64}){0,64}'}"
    load 0 loaded <<<"steps: [gc]"$'\n'"exit: {matches: '((a*|b*)*){32}'}"
    local costly="{matches: '.{0,64}.{0,64}.{0,64}.{0,64}'},"
    load 0 loaded <<<"steps: [gc]"$'\n'"exit: [$(repeat 190 "$costly")]"
    load 2 'a regular expression counts as 500' <<<"exit: [$(repeat 9000 "$costly")]"
}

run_tests
