#!/usr/bin/env bash
# Help and completion, for every command that the program has.
# shellcheck source=tools/testlib.sh
source "$(dirname "$0")/../../tools/testlib.sh"

load_completion() {
    # shellcheck source=/dev/null
    source <(epconform help --bash-completion)
}

# The completions of the last word, sorted, on one line.
complete_line() {
    COMP_WORDS=("$EPCONFORM" "$@")
    COMP_CWORD=$#
    _epconform
    printf '%s\n' "${COMPREPLY[@]}" | LC_ALL=C sort -u | paste -sd ' '
}

# shellcheck disable=SC2154
test_every_command_has_help_with_examples_that_use_its_options() {
    load_completion
    local command words option
    ((${#_epconform_operands[@]} >= 4))
    for command in "${!_epconform_operands[@]}"; do
        read -ra words <<<"$command"
        expect_status 0 epconform "${words[@]}" --help
        expect_equal "$(epconform help "${words[@]}")" "$(cat output)"
        expect_output "  epconform $command"
        ! sed '1d;/^  epconform /d' output | grep '.\{81\}' || fail "$command: a line is too long"
        while read -r option; do
            [[ ${_epconform_options[$command $option]+known} ]] || fail "$command lacks $option"
        done < <(sed -n "s/^  epconform $command\([^|]*\).*/\1/p" output | grep -oE ' --[a-z-]+')
    done
}

test_help_suggests_a_command() {
    expect_status 2 epconform help comprae
    expect_output "did you mean 'compare'?"
}

test_completion_offers_commands_options_and_names_and_leaves_files_to_bash() {
    load_completion
    expect_equal "$(complete_line comp)" compare
    expect_equal "$(complete_line help mer)" merge
    expect_equal "$(complete_line compare --m)" "--markdown --must-fix"
    expect_equal "$(complete_line golden re)" "record reject"
    expect_equal "$(complete_line golden record --target na)" "nativeaot nativeaot-like"
    expect_equal "$(complete_line run sampler/default-r)" sampler/default-rate
    expect_equal "$(complete_line backport mono-)" mono-like
    expect_equal "$(complete_line run --target mono)" mono-like
    expect_equal "$(complete_line compare --json '')" ""
}

test_help_names_the_published_builds() {
    expect_status 0 epconform --help
    expect_output dotnet@VERSION
    expect_output nativeaot@VERSION
    expect_status 0 epconform run --help
    expect_output dotnet@VERSION
}

run_tests
