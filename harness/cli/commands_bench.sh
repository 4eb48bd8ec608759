#!/usr/bin/env bash
# Shows whether the commands that take scenarios or results grow linearly. Each runs on tiny
# scenarios on host-coreclr-like, and again on ten times as many. The figures are processor time,
# targets included, and peak memory. Exits 1 if the larger input takes over twenty times as long.
#   BENCH_SCENARIOS=N    the larger number of scenarios (10000); `prove` and `golden` get a tenth
set -euo pipefail
shopt -s inherit_errexit
export LC_ALL=C

build=$(cd "$(dirname "$0")/../../build" && pwd)
large=${BENCH_SCENARIOS:-10000} missed=0
small=$((large / 10))
host=(--target coreclr-like)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# Each scenario passes with V=old. Otherwise it fails in a way of its own, which for every third one
# is a known failure.
prepare() {
    mkdir -p "$1"/{many,few/goldens}
    (cd "$1" && awk -v count="$1" 'BEGIN {
        print "format: 2\nfailures:" >"known.yaml"
        print "format: 1\nchanges:" >"accepted.yaml"
        for (i = 0; i < count; i++) {
            file = "many/s" i ".yaml"
            printf "title: Number %d\nrules: [SESSION-2]\nsession: {providers: [EpConform-Agent]}\n", i >file
            printf "steps:\n  - emit: {count: %d}\n  - {getenv: {name: V}, as: v%d, reply: {value: old}}\n", i % 7 + 1, i >file
            printf "expect:\n  - count: {of: EpConform-Agent/Tick, equals: %d}\n", i % 7 + 1 >file
            close(file)
            if (i % 10 == 0) {
                file = "few/s" i ".yaml"
                printf "title: Number %d\nsession: {via: ipc, providers: [EpConform-Agent]}\nsteps: [emit: {}]\n", i >file
                printf "expect: [golden: {name: s%d, of: EpConform-Agent/Tick}]\n", i >file
                close(file)
            }
            if (i % 3)
                continue
            printf "  - {scenario: s%d, checks: {v%d: {actual: new}}, reason: Reason %d}\n", i, i, i >"known.yaml"
            printf "  - {kind: version, provider: P, event: E%d, reason: Reason %d}\n", i, i >"accepted.yaml"
        }
    }')
}

# measure SCENARIOS STATUS ARGUMENT...: prints the seconds and the megabytes.
measure() (
    local status=0
    cd "$1"
    "$build/bench/read" time "$build/bin/epconform" "${@:3}" >output 2>errors || status=$?
    if ((status != $2)); then
        echo "bench: epconform ${*:3} exited $status: $(head -n 20 errors output)" >&2
        exit 2
    fi
    tail -n 1 errors | awk '{ print $2 / 1000, $3 / 1024 }'
)

# row TITLE STATUS ARGUMENT...
row() {
    local few many
    few=$(measure "$small" "${@:2}")
    many=$(measure "$large" "${@:2}")
    awk -v title="$1" '{
        met = $3 <= 20 * $1
        printf "%-24s %7.2f s %4.0f MB %7.2f s %4.0f MB %6.1f times  %s\n", title, $1, $2, $3, $4, $3 / $1, met ? "met" : "MISSED"
        exit !met
    }' <<<"$few $many" || missed=1
}

prepare "$small"
prepare "$large"
printf '%-24s %17d %17d\n' scenarios "$small" "$large"
row list 0 list ./many
row run 0 run ./many "${host[@]}" --env V=old --json old.json
for shard in 1 2; do
    row "run, failing, shard $shard/2" 1 run ./many "${host[@]}" --env V=new --known-failures known.yaml \
        --shard "$shard/2" --out kept --json "shard-$shard.json"
done
row merge 1 merge shard-1.json shard-2.json --json new.json
row report 1 report new.json
for format in junit tap markdown html; do
    row "report --$format" 1 report new.json "--$format" report.out
done
row 'report --conformance' 1 report new.json --conformance
row compare 1 compare old.json new.json --accept accepted.yaml
row 'compare --must-fix' 3 compare new.json old.json --must-fix '*' --html report.out
row 'golden record' 0 golden record ./few "${host[@]}"
row 'golden accept' 0 golden accept ./few
row 'golden orphans' 0 golden orphans ./few
row prove 0 prove ./few "${host[@]}"
exit "$missed"
