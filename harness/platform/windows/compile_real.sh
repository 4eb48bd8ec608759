#!/usr/bin/env bash
# The harness compiles for Windows, against mingw-w64's headers. wine_nightly.sh links and runs it.
# shellcheck source=tools/testlib.sh
source "$(dirname "$0")/../../../tools/testlib.sh"

test_every_file_compiles_for_windows() {
    local headers=/usr/x86_64-w64-mingw32/include include=$PWD/include sources
    needs clang
    [[ -d $headers ]] || skip "mingw-w64-x86-64-dev is not installed"
    mkdir include
    cp /usr/include/{yaml,jansson,jansson_config,expat,expat_external,pcre2}.h include
    cd "$root"
    mapfile -t sources < <(ninja -f ninja/windows.ninja -t targets rule | grep '^harness/.*\.c$' |
        grep -vE '_(test|fuzz|bench)\.c$|/test_[^/]*$' | sort -u)
    ((${#sources[@]} > 100))
    # The two definitions leave out the vector intrinsics, which take most of the time.
    clang --target=x86_64-w64-mingw32 -fsyntax-only -std=c11 -D_GNU_SOURCE -D__IMMINTRIN_H -D__X86INTRIN_H \
        -Wall -Wextra -Wconversion -Werror -Iharness -isystem "$include" -idirafter "$headers" \
        -include harness/platform/windows/prelude.h "${sources[@]}"
}

run_tests
