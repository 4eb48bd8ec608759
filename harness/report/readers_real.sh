#!/usr/bin/env bash
# Gives each report, full of markup, to a real reader of its format.
# shellcheck source=harness/report/reportlib.sh
source "$(dirname "$0")/reportlib.sh"

test_libxml2_reads_junit() {
    needs xmllint
    derive_hostile run.json
    expect_status 1 epconform report run.json --junit junit.xml
    local path counts=()
    for path in 'count(//testcase)' /testsuites/@tests 'count(//testcase/failure)' \
        'sum(//testsuite/@failures)' 'count(//testcase/error)' 'sum(//testsuite/@errors)' \
        'count(//testcase/skipped)' 'sum(//testsuite/@skipped)' 'count(//img)'; do
        counts+=("$(xmllint --xpath "string($path)" junit.xml)")
    done
    expect_equal "${counts[*]}" "10 10 3 3 2 2 2 2 0"
    expect_status 0 xmllint --xpath 'string(//testcase/@name)' junit.xml
    expect_output "binder/pairs$markup"
    # The attributes that Jenkins's junit-10.xsd allows, of those that the report might want.
    expect_equal "$(xmllint --xpath 'count(//testcase/@*[not(contains(" name classname time ", name()))]
        | /testsuites/@*[not(contains(" name time tests failures errors ", name()))])' junit.xml)" 0
}

test_prove_reads_tap() {
    needs prove
    derive_hostile run.json
    expect_status 1 epconform report run.json --tap run.tap
    expect_status 1 prove --exec cat run.tap
    expect_output "Failed tests:  3-4, 6, 8-9"
    expect_no_output "Parse errors"

    derive run.json 'del(.plan) | .results |= map(select(.expected))'
    expect_status 0 epconform report run.json --tap run.tap
    expect_status 0 prove --exec cat run.tap
    derive run.json '.results |= map(select(.expected)) | .partial = true'
    expect_status 3 epconform report run.json --tap run.tap
    expect_status 255 prove --exec cat run.tap
    expect_output "The run was interrupted."
}

# The names of the elements that GitHub's renderer makes of a file.
elements_of() {
    cmark-gfm --unsafe --extension table --extension strikethrough "$1" | grep -oE '<[a-z0-9]+'
}

test_markup_adds_no_element_to_markdown() {
    needs cmark-gfm
    cp "$sample" plain.json
    derive_hostile hostile.json
    for name in plain hostile; do
        expect_status 1 epconform report $name.json --markdown $name.md
        expect_status 3 epconform compare $name.json $name.json --markdown $name-changes.md
    done
    expect_equal "$(elements_of plain.md | grep -c '<table')" 3
    expect_equal "$(elements_of hostile.md)" "$(elements_of plain.md)"
    expect_equal "$(elements_of hostile-changes.md)" "$(elements_of plain-changes.md)"
}

test_chromium_uses_the_page() {
    needs chromium node npm
    local tools=$root/build/browser
    [[ -d $tools/node_modules/playwright-core ]] ||
        npm install --silent --no-audit --no-fund --prefix "$tools" playwright-core@1.64.1
    derive_hostile run.json
    expect_status 1 epconform report "$sample" --html plain.html
    expect_status 1 epconform report run.json --html hostile.html
    # shellcheck disable=SC2016
    derive run.json '.scenarios["sampler/rate"].rules += ["IPC-1"] | .rules["SAMPLER-1"].text = "It follows `Rate`."
        | .results[4].gaps.count = 48520 | .results[4].failures[0].rule = "SAMPLER-1"
        | .changes = [{kind: "version", provider: "P", event: "GCStart<b>", schema: true, status: "unexpected"}]
        | .results[5] += {outcome: "fail", expected: false, failures: [{check: "interval", expected: "8", actual: "1"}]}'
    expect_status 1 epconform report run.json --html varied.html
    # shellcheck disable=SC2016
    derive run.json 'del(.plan) | .targets += [range(2) as $n | .targets[1] | .name += "-\($n)"]
        | .results |= [range(12) as $n | .[] | .case += "-\($n)"
            | ., (select(.target == "port") | .target += ("-0", "-1"))]'
    expect_status 1 epconform report run.json --html long.html
    expect_status 0 env NODE_PATH="$tools/node_modules" BROWSER="$(command -v chromium)" \
        MARKUP="$markup" node "$root/harness/report/page/page_test.cjs"
}

test_groff_reads_the_man_page() {
    needs groff
    epconform help --man >page.1
    expect_status 0 groff -man -ww -Tutf8 -z page.1
    expect_equal "$(cat output)" ""
    groff -man -Tascii -P-cbou page.1 >output
    expect_output "--must-fix SCENARIO..."
}

run_tests
