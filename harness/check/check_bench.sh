#!/usr/bin/env bash
# Shows whether pairing and golden comparison grow linearly with the number of events.
# host-coreclr-like writes each trace at two sizes, and each figure is the least processor time
# (user and system) of a whole epconform command, reading included. Exits 1 if ten times the events
# take more than twenty times as long.
#   BENCH_ROUNDS=N    rounds to take the least of (3)
set -euo pipefail
shopt -s inherit_errexit
export LC_ALL=C

bin=$(cd "$(dirname "$0")/../../build/bin" && pwd)
rounds=${BENCH_ROUNDS:-3} small=100000 large=1000000 missed=0
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# record TRACE, with the agent's requests on standard input.
record() {
    DOTNET_EnableEventPipe=1 DOTNET_EventPipeOutputPath=$1 DOTNET_EventPipeCircularMB=400 \
        DOTNET_EventPipeRundown=0 DOTNET_EventPipeEnableStackwalk=0 \
        DOTNET_EventPipeConfig=EpConform-Agent:0x3:5:,EpConform-Payload:0x3:5:,System.Threading.Tasks.TplEventSource:0x80:5: \
        "$bin/host-coreclr-like" >/dev/null
}

# scenario NAME CHECK
scenario() {
    printf 'title: %s\nsession: {via: env}\nexpect:\n  - %s\n' "$1" "$2" >"$1.yaml"
}

# golden NAME FIRST LAST
golden() {
    scenario "$1" "golden: {name: $1, of: EpConform-Agent/Red}"
    printf '# epconform golden 1\n# recorded from: seq\n' >"goldens/$1.golden"
    seq "$2" "$3" | sed 's|^|thread#1 EpConform-Agent/Red v0 index=|' >>"goldens/$1.golden"
}

prepare() {
    local events=$1 half=$(($1 / 2))
    mkdir -p "$events/goldens"
    cd "$events"
    seq $((events / 20)) | sed 's/.*/activity depth=10/' | record nested
    printf 'emit count=%d event=%s\n' "$half" Red "$half" Green | record open
    record red <<<"emit count=$events event=Red"
    record green <<<"emit count=$events event=Green"
    scenario nested "pairs: {start: EpConform-Payload/WorkStart, stop: EpConform-Payload/WorkStop,
        by: \$activity, same: level, count: $half}"
    scenario open "pairs: {start: EpConform-Agent/Red, stop: EpConform-Agent/Green, by: index,
        nested: false, count: $half}"
    scenario groups "count: {of: EpConform-Payload/WorkStart, per: activity, distinct: level, equals: 1}"
    scenario count "count: {of: EpConform-Agent/Red, equals: $events}"
    golden equal 0 $((events - 1))
    golden other "$events" $((2 * events - 1))
    cd ..
}

# seconds EVENTS STATUS TEXT ARGUMENT...: the command must end with that status and print that text.
seconds() (
    local wanted=$2 text=$3 round status TIMEFORMAT='%U %S'
    cd "$1"
    shift 3
    for ((round = 0; round < rounds; round++)); do
        status=0
        { time "$bin/epconform" "$@" >output 2>&1 || status=$?; } 2>&1
        if ((status != wanted)) || ! grep -qF -- "$text" output; then
            echo "bench: epconform $* exited $status: $(head -n 20 output)" >&2
            exit 2
        fi
    done | awk 'NR == 1 || $1 + $2 < least { least = $1 + $2 } END { print least }'
)

# row TITLE STATUS TEXT ARGUMENT...
row() {
    local few many
    few=$(seconds "$small" "${@:2}")
    many=$(seconds "$large" "${@:2}")
    awk -v title="$1" -v few="$few" -v many="$many" 'BEGIN {
        met = many <= 20 * few
        printf "%-36s %7.3f s %9.3f s %6.1f times  %s\n", title, few, many, many / few, met ? "met" : "MISSED"
        exit !met
    }' || missed=1
}

prepare "$small"
prepare "$large"
printf '%-36s %9d %11d\n' events "$small" "$large"
row count 0 pass verify ./count.yaml red
row 'pairs, nested by activity' 0 pass verify ./nested.yaml nested
row 'pairs, all open at once' 0 pass verify ./open.yaml open
row 'count, per activity' 0 pass verify ./groups.yaml nested
row 'golden, equal' 0 pass verify ./equal.yaml red
row 'golden, every line differs' 1 'more lines differ' verify ./other.yaml red
row 'diff, every line differs and shows' 1 '+ thread#1' diff --lines 4000000 red green
exit "$missed"
