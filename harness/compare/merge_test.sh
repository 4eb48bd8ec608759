#!/usr/bin/env bash
# merge, on stored shards.
# shellcheck disable=SC2016 source=harness/report/reportlib.sh
source "$(dirname "$0")/../report/reportlib.sh"

test_merged_shards_equal_the_whole() {
    two_shards
    expect_status 1 epconform merge 1.json 2.json --json whole.json
    expect_equal "$(jq -S . whole.json)" "$(jq -S . "$sample")"
}

test_merge_refuses_anything_but_each_shard_once() {
    two_shards
    local base=2.json
    expect_status 2 epconform merge 2.json --json whole.json
    expect_output "shard 1 of 2 is missing"
    [[ ! -e whole.json ]] || fail "a document was written"
    refused merge 2.json . "shard 2 of 2 is given twice"
    refused merge 1.json '.partial = true' "was interrupted"
    refused merge 1.json 'del(.shard, .plan)' "is a whole run"
    refused merge 1.json '.shard.count = 3' "is one of 3"
    refused merge 1.json '.version = "9"' "but changed.json by 9"
    refused merge 1.json '.plan.digest = "other"' "different plans"
    refused merge 1.json '.targets |= reverse' "where changed.json has port"
    refused merge 1.json '.targets[1].version = "0.2"' "but port 0.2 in changed.json"
    refused merge 1.json '.targets[0].arch = "arm64"' "Linux arm64 in changed.json"
    refused merge 1.json '.settings = ["DOTNET_gcServer=1"]' "different settings"
    refused merge 1.json '.results |= .[1:]' "hold 9 cases, but their plan has 10"
    refused merge 1.json '.results[0].scenario = "sampler/rate"' "is there twice"
}

run_tests
