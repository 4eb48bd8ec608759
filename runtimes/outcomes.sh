# shellcheck shell=bash
# For test scripts that hold one run against another.

# expect_same_outcomes FIRST.json SECOND.json EXCUSE: each case of the first run has the same outcome
# in the second, unless the jq condition EXCUSE holds for {first, second}. Targets pair up by their
# file names; two runs of one target each pair up whatever their names.
expect_same_outcomes() {
    expect_equal "$(jq -r --slurpfile second "$2" '
        def by_name: (.targets | length > 1) as $several | INDEX(.results[];
            "\(.scenario) \(.case) \(if $several then .target | sub(".*/"; "") | rtrimstr(".yaml") else "" end)");
        ($second[0] | by_name) as $others | by_name | to_entries[]
        | {name: .key, first: .value, second: $others[.key]}
        | select(.first.outcome != .second.outcome and (('"$3"') | not))
        | "\(.name): \(.first.outcome), but then \(.second.outcome)"' "$1" 2>&1)" ""
}
