# From the result documents of tools/matrix, oldest build first: a row for each scenario that fails
# anywhere, and a column for each run of builds that are alike in all of those.
# A semantic invariant's defect is no one scenario's.
def fails: any(.failures[]?.check; startswith("semantic.") | not);
def mark($id): [.results[] | select(.scenario == $id) | if .outcome == "fail" and (fails | not) then "pass" else .outcome end]
    | if index("fail") then "✗" elif index("pass") then "·" else " " end;
def row: "| " + join(" | ") + " |";

([.[].results[] | select(fails) | .scenario] | unique) as $ids
| map(.targets[0] as {$runtime, $version}
    | {$runtime, line: ($version | split(".")[0]), first: $version, last: $version, marks: [mark($ids[])]})
| reduce .[] as $build ([];
    if (.[-1] | {runtime, line, marks}) == ($build | {runtime, line, marks})
    then .[-1].last = $build.last else . + [$build] end)
| (["Scenario"] + map((if .runtime == "nativeaot" then "AOT " else "" end)
        + .first + (if .last != .first then " to " + .last else "" end)) | row),
    "|---|" + ":-:|" * length,
    (range($ids | length) as $i | ["`\($ids[$i])`"] + map(.marks[$i]) | row)
