#!/usr/bin/env bash
# The version and commit that the program reports, from each form that its source can have.
# shellcheck source=tools/testlib.sh
source "$(dirname "$0")/testlib.sh"

# Makes a repository in repo/, and sets `wanted` to its version.
set_up() {
    needs git
    mkdir -p repo/{tools,harness/base}
    # In a source archive the commit has been filled in already.
    # shellcheck disable=SC2016
    sed 's/^archived=.*/archived='\''$Format'':%H$'\''/' "$root/tools/version" >repo/tools/version
    cp "$root/.gitattributes" repo
    echo '#define EPCONFORM_RELEASE "1.2.3"' >repo/harness/base/version.h
    git init --quiet repo
    git -C repo add .
    git -C repo -c user.name=Test -c user.email=test@example.invalid -c commit.gpgsign=false commit --quiet -m First
    wanted=1.2.3+$(git -C repo rev-parse HEAD | cut -c1-12)
}

test_a_checkout_gives_its_commit_and_says_when_it_is_dirty() {
    set_up
    touch repo/untracked
    expect_equal "$(sh repo/tools/version)" "$wanted"
    git -C repo worktree add --quiet ../other
    echo >>repo/harness/base/version.h
    expect_equal "$(sh repo/tools/version)" "$wanted.dirty"
    expect_equal "$(sh other/tools/version)" "$wanted"
}

test_an_archive_keeps_its_commit() {
    set_up
    git -C repo archive --prefix=unpacked/ HEAD | tar -x
    expect_equal "$(sh unpacked/tools/version)" "$wanted"
}

test_a_copy_inside_another_repository_claims_no_commit() {
    set_up
    mkdir repo/vendored
    cp -R repo/{tools,harness} repo/vendored
    expect_equal "$(sh repo/vendored/tools/version)" 1.2.3
}

test_results_have_the_version_that_the_program_prints() {
    expect_status 0 epconform run suspend/gc-count --target coreclr-like --json results.json
    expect_equal "$(epconform --version)" "epconform $(<"$root/build/version.txt")"
    expect_equal "$(jq -r .version results.json)" "$(<"$root/build/version.txt")"
}

run_tests
