#!/usr/bin/env bash
# Shows that the checks which no host runs can fail too. `ninja mutants` does it for the others.
# shellcheck source=tools/testlib.sh
source "$(dirname "$0")/../tools/testlib.sh"

build agent || exit

# prove ARGUMENT...: writes the file `proofs`.
prove() {
    local status=0
    (cd "$root" && epconform prove --verbose "$@") >proofs || status=$?
    ((status <= 1)) || fail "epconform prove $* exited $status"
}

# Adds to `dead` and writes `unproved`, both with lines of FILE:LINE: 'CHECK'.
read_proofs() {
    sed -nE "s/^([^']*'[^']*').* is dead: .*/\1/p" proofs >>dead
    sed -nE "s/^([^']*'[^']*').* (is dead: .*|did not run)$/\1/p" proofs | sort -u >unproved
}

test_no_check_that_only_real_runtimes_run_is_dead() {
    local target ids
    if [[ -s ${HOST_PROOFS:-} ]]; then
        cp "$HOST_PROOFS" proofs
    else
        prove
    fi
    read_proofs
    cp unproved left
    # Each runtime gets only the scenarios that those before it left a check in.
    for target in dotnet@10 ${NIGHTLY:+mono@10} dotnet@{11,8}; do
        mapfile -t ids < <(sed -E 's|^scenarios/(.*)\.yaml:.*|\1|' left | sort -u)
        ((${#ids[@]})) || break
        prove "${ids[@]}" --target "$target"
        read_proofs
        comm -12 left unproved >still
        mv still left
    done
    sed 's/^/not shown to fail here: /' left
    expect_equal "$(sort -u dead | comm -12 - left)" ''
}

run_tests
