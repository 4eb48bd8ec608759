# shellcheck shell=bash disable=SC2016
# Tiny scenarios and fake agents for the tests that run cases. The agents, not the tests, expand the
# variables in single quotes.

# shellcheck source=tools/testlib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../tools/testlib.sh"

host=$root/build/bin/host-coreclr-like

# Gives the test a TMPDIR of its own, and the target file host.yaml, which has no known failures.
set_up() {
    work=$PWD
    export TMPDIR=$work/tmp
    mkdir "$TMPDIR"
    write host.yaml "command: ['$host']"
}

# write FILE LINE...
write() {
    mkdir -p -- "$(dirname -- "$1")"
    printf '%s\n' "${@:2}" >"$1"
}

# ticks FILE WRITTEN WANTED [LINE]...: a scenario that has so many events written, and wants so
# many. The check is on line 6, and further lines follow it.
ticks() {
    write "$1" 'title: Ticks arrive' \
        "session: {via: ${VIA:-ipc}, providers: [EpConform-Agent]}" \
        'steps:' "  - emit: {count: $2}" \
        'expect:' "  - count: {of: EpConform-Agent/Tick, equals: $3}" "${@:4}"
}

# asks FILE VERB: a scenario with no session, which only sends the verb.
asks() {
    write "$1" "title: The agent is asked to $2" "steps: [$2]"
}

# fake_agent NAME [VERB=COMMANDS]...: the target file NAME.yaml, for a bash script that runs the
# commands when it gets the verb. Unless they end it, it then answers ok. The verb `end` stands for
# the end of input, and $work is the test's folder.
fake_agent() {
    local name=$1 action
    {
        printf '#!/usr/bin/env bash\nwork=%q\nact() {\n    case $1 in\n' "$work"
        for action in "${@:2}"; do
            printf '    %s) %s ;;\n' "${action%%=*}" "${action#*=}"
        done
        cat <<'END'
    esac
}
echo $$ >>"$work/pids"
echo "hello protocol=1 runtime=fake version=1.0 pid=$$ thread=$$"
while read -r verb _; do
    act "$verb"
    echo ok
done
act end
END
    } >"$name.sh"
    chmod +x "$name.sh"
    write "$name.yaml" "command: [./$name.sh]"
}

# wrapped_host NAME COMMANDS: the target file NAME.yaml, for a bash script in which $host is a host,
# and $starts counts the earlier starts of the script. The first is only for the hello line.
wrapped_host() {
    write "$1.sh" '#!/usr/bin/env bash' "$(printf 'work=%q host=%q' "$work" "$host")" \
        'starts=$(cat "$0.starts" 2>/dev/null | wc -l)' 'echo >>"$0.starts"' "$2"
    chmod +x "$1.sh"
    write "$1.yaml" "command: [./$1.sh]"
}

# runs STATUS ARGUMENT...: `epconform run`, which also writes results.json.
runs() {
    expect_status "$1" epconform run "${@:2}" --json results.json
}

# result FILTER: what a jq filter makes of each result, on one line.
result() {
    jq -r "[.results[] | $1] | join(\" \")" results.json
}

expect_outcomes() {
    expect_equal "$(result '.scenario + "=" + .outcome')" "$*"
}

# Runs the command that the last run printed for its first failure.
rerun() {
    expect_status "$1" eval "$(sed -n 's/^ *rerun  *//p' output | head -n 1) --json results.json"
}

# Every process whose id is in the file `pids` has ended.
expect_no_process_left() {
    local pid
    [[ -s pids ]] || fail "no process has noted its id"
    while read -r pid; do
        ! grep -qs '^State:.[^Z]' "/proc/$pid/status" || fail "process $pid is still running"
    done <pids
}

expect_empty_tmpdir() {
    expect_equal "$(find "$TMPDIR" -mindepth 1)" ''
}
