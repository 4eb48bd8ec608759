# shellcheck shell=bash
# Documents for the tests of the reports, all derived from one that has every status.

# shellcheck source=tools/testlib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../tools/testlib.sh"

sample=$root/fixtures/results/every-standing.json
# shellcheck disable=SC2016
markup='</script><img src=x onerror=alert(1)> ]]> & "q" | ``` *b* [l](u) # TODO \ $x$'

# derive FILE FILTER: the sample, changed by a jq filter.
derive() {
    jq --arg markup "$markup" "$2" "$sample" >"$1"
}

# The sample with markup and control characters after each of its names and messages.
derive_hostile() {
    # shellcheck disable=SC2016
    derive "$1" '
        def spoil: . + $markup + "\u001b[31m\r\u202e\nok 99\n```\n<b>";
        def spoil_keys: with_entries(.key |= spoil);
        walk(if type == "string" and (IN("pass", "fail", "unsupported", "inconclusive", "error") | not)
             then spoil else . end)
        | .scenarios |= spoil_keys | .rules |= spoil_keys'
}

# refused COMMAND GOOD FILTER MESSAGE: the command refuses GOOD with a changed copy of `base`.
refused() {
    jq "$3" "${base:?}" >changed.json
    expect_status 2 epconform "$1" "$2" changed.json
    expect_output "$4"
}

two_shards() {
    derive 1.json '.shard = {index: 1, count: 2} | .results |= .[4:] | del(.scenarios["ipc/info"])'
    derive 2.json '.shard = {index: 2, count: 2} | .results |= .[:4] | del(.rules["SAMPLER-1"])'
}
