#!/usr/bin/env bash
# Scenarios, targets, known failures and goldens as people save them, through the real program.
# shellcheck source=tools/testlib.sh
source "$(dirname "$0")/../../tools/testlib.sh"

# One case passes, and the other fails as the known failures say.
write_files() {
    mkdir goldens
    cat >scenario.yaml <<'EOF'
title: Café
env: {OCTAL: 010, FLAG: false}
session:
  providers:
    - EpConform-Agent
steps:
  - {getenv: {name: OCTAL}, reply: {value: "010"}}
  - {getenv: {name: FLAG}, reply: {value: "false"}}
  - {getenv: {name: FROM_TARGET}, reply: {value: "1.10 é"}}
  - emit: {count: 2}
expect:
  - golden: ticks
  - share: {of: EpConform-Agent/Tick, having: {index: 0}, min: 0.5, max: 0.5}
  - count: {of: EpConform-Agent/Tick, equals: "${ticks}"}
cases:
  right: {with: {ticks: 2}}
  wrong: {with: {ticks: 3}}
EOF
    cat >target.yaml <<'EOF'
extends: coreclr-like
deadline-factor: 1.5
env:
  FROM_TARGET: 1.10 é
known-failures: known.yaml
EOF
    cat >known.yaml <<'EOF'
failures:
  - scenario: scenario
    case: wrong
    check: count
    reason: Déjà vu.
EOF
    cat >goldens/ticks.golden <<'EOF'
# epconform golden 1
# recorded from: coreclr-like
thread#1 EpConform-Agent/Tick v0 index=0
thread#1 EpConform-Agent/Tick v0 index=1
EOF
}

# expect_usual_result FOLDER [VARIABLE=VALUE]...
expect_usual_result() {
    expect_status 0 env "${@:2}" "$EPCONFORM" run "$1/scenario.yaml" --target "$1/target.yaml" \
        --json result.json
    expect_equal "$(jq -c '[.results[] | [.case, .outcome, .expected]]' result.json)" \
        '[["right","pass",true],["wrong","fail",true]]'
    grep -q 'Déjà vu\."' result.json || fail "the reason changed"
}

# saved_as COMMAND...: passes every file through the command.
saved_as() {
    local file
    needs jq
    rm -rf goldens
    write_files
    for file in *.yaml goldens/*; do
        "$@" <"$file" >changed
        mv changed "$file"
    done
    expect_usual_result .
}

as_notepad() {
    sed '1s/^/\xef\xbb\xbf/; s/$/\r/' | iconv -f UTF-8 -t "$1"
}

test_clean_files() {
    saved_as cat
}

test_byte_order_marks_crlf_and_utf16() {
    saved_as as_notepad UTF-8
    saved_as as_notepad UTF-16LE
    saved_as as_notepad UTF-16BE
    saved_as iconv -f UTF-8 -t UTF-16LE
}

test_blanks_and_comments() {
    saved_as sed 's/$/ \t/'
    saved_as sed 's/$/\n\n  # a note\n  /'
    saved_as sed 's/$/\n\t\n\t# a note/'
    saved_as head -c -1
}

test_numbers_anchors_and_merges() {
    needs jq
    write_files
    sed -i -e '1a anchors: [&ticks {of: EpConform-Agent/Tick}]\nexit: 0x0' \
        -e 's|of: EpConform-Agent/Tick,|<<: *ticks,|; s/ticks: 2/ticks: 0x2/; s/0\.5/"0.5"/g' scenario.yaml
    sed -i "s/1\.5/'1.5'/; 1i format: '0x1'" target.yaml
    expect_usual_result .
}

test_paths_with_spaces_and_accents() {
    needs jq
    mkdir 'mes scénarios [1]'
    (cd 'mes scénarios [1]' && write_files)
    expect_usual_result 'mes scénarios [1]'
}

test_a_locale_with_decimal_commas() {
    needs jq localedef
    printf '%s\n' LC_NUMERIC 'decimal_point "<U002C>"' 'thousands_sep "<U002E>"' 'grouping 3' \
        'END LC_NUMERIC' >commas.source
    # It warns of the categories that are left out.
    localedef --force -i ./commas.source ./commas 2>/dev/null || true
    local settings=("LOCPATH=$PWD" LC_ALL= LC_NUMERIC=commas)
    [[ $(env "${settings[@]}" locale decimal_point 2>/dev/null) == , ]] ||
        skip "localedef cannot build a locale"
    write_files
    expect_usual_result . "${settings[@]}"
}

test_another_encoding_is_named() {
    write_files
    iconv -f UTF-8 -t LATIN1 scenario.yaml >latin.yaml
    expect_status 2 epconform list ./latin.yaml
    expect_output 'latin.yaml:1:'
    expect_output 'save the file as UTF-8'
}

test_a_changed_golden_shows_its_difference() {
    write_files
    sed -i 's/index=1/index=7/; s/$/\r/' goldens/ticks.golden
    expect_status 1 epconform run ./scenario.yaml --case right --target ./target.yaml --out kept
    expect_output '- thread#1 EpConform-Agent/Tick v0 index=7'
    expect_output '+ thread#1 EpConform-Agent/Tick v0 index=1'
    expect_no_output '- thread#1 EpConform-Agent/Tick v0 index=0'
}

run_tests
