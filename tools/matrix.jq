# From the result documents of tools/matrix, oldest build first: a row for each scenario that fails
# anywhere, and a column for each run of builds that are alike in all of those.
def mark($id): [.results[] | select(.scenario == $id) | .outcome]
    | if index("fail") then "✗" elif index("pass") then "·" else " " end;
def row: "| " + join(" | ") + " |";

([.[].results[] | select(any(.failures[]?.check; startswith("semantic.") | not)) | .scenario] | unique) as $ids
| map(.targets[0] as {$runtime, $version}
    | {$runtime, line: ($version | split(".")[0]), first: $version, last: $version, marks: [mark($ids[])]})
| reduce .[] as $build ([];
    if (.[-1] | {runtime, line, marks}) == ($build | {runtime, line, marks})
    then .[-1].last = $build.last else . + [$build] end)
| (["Scenario"] + map((if .runtime == "nativeaot" then "AOT " else "" end)
        + .first + (if .last != .first then " to " + .last else "" end)) | row),
    "|---|" + ":-:|" * length,
    (range($ids | length) as $i | ["`\($ids[$i])`"] + map(.marks[$i]) | row)
