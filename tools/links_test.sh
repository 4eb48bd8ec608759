#!/usr/bin/env bash
# Every relative link of the manual, and every page that a source file names, must exist.
# shellcheck source=tools/testlib.sh
source "$(dirname "$0")/testlib.sh"

prose_of() {
    awk '/^```/ { fenced = !fenced; next } !fenced' "$1"
}

# As GitHub makes them from headings.
anchors_of() {
    prose_of "$1" | sed -nE 's/^#+ //p' | tr '[:upper:] ' '[:lower:]-' | LC_ALL=C tr -cd 'a-z0-9_\n-'
}

# broken_links PAGE...: prints each link that leads nowhere.
broken_links() {
    local page link file
    local -A anchors=()
    for page; do
        while read -r link; do
            file=${link%%#*}
            if [[ -n $file ]]; then file=${page%/*}/$file; else file=$page; fi
            if [[ ! -e $file ]]; then
                echo "$page: no such file: $link"
            elif [[ $link == *'#'* ]]; then
                [[ -n ${anchors[$file]:-} ]] || anchors[$file]=$'\n'$(anchors_of "$file")$'\n'
                [[ ${anchors[$file]} == *$'\n'"${link#*#}"$'\n'* ]] || echo "$page: no such heading: $link"
            fi
        done < <(prose_of "$page" | sed -nE 's/\]\(([^):[:space:]]+)\)/\n\x01\1\n/gp' | sed -n 's/^\x01//p')
    done
}

test_a_missing_file_or_heading_is_found() {
    printf '%s\n' '# 1. One, two' '```' '# fenced' '[x](fenced.md)' '```' \
        '[a](#1-one-two) [b](a.md#fenced) [c](b.md) [d](https://example.org/) [e](a.md)' >a.md
    expect_equal "$(broken_links ./a.md)" $'./a.md: no such heading: a.md#fenced\n./a.md: no such file: b.md'
}

test_every_link_of_the_manual_resolves() {
    expect_equal "$(broken_links "$root"/{README,CONTRIBUTING,CHANGELOG}.md "$root"/docs/*.md)" ''
}

test_every_page_that_a_source_file_names_exists() {
    local page
    grep -rhoIE '\bdocs/[a-z-]+\.md' "$root"/{examples,fixtures,harness,packaging,reference,runtimes,tools} \
        --exclude-dir=obj --exclude-dir=node_modules | sort -u | grep -v ipc-protocol >pages
    while read -r page; do
        [[ -f $root/$page ]] || fail "a source file names $page, which does not exist"
    done <pages
}

run_tests
