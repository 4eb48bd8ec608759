#!/usr/bin/env bash
# The harness compiles for macOS, against the system headers that come with zig. Nothing is linked.
# shellcheck source=tools/testlib.sh
source "$(dirname "$0")/../../../tools/testlib.sh"

test_every_file_compiles_for_macos() {
    needs micromamba
    local zig=${XDG_CACHE_HOME:-$HOME/.cache}/epconform/zig sources
    [[ -x $zig/bin/zig ]] || micromamba create --quiet --yes --prefix "$zig" --channel conda-forge zig
    mkdir include
    cp /usr/include/{yaml,jansson,jansson_config,expat,expat_external,pcre2}.h include
    mapfile -t sources < <(ninja -C "$root" -t inputs build/bin/epconform | grep '^harness/.*\.c$')
    ((${#sources[@]} > 100))
    dirname "${sources[@]/#/objects/}" | xargs mkdir -p
    printf '%s\n' "${sources[@]}" | xargs -P "$(nproc)" -I '{}' \
        env ZIG_GLOBAL_CACHE_DIR="$PWD/cache" "$zig/bin/zig" cc -target aarch64-macos -std=c11 -O0 -g0 \
        -fno-sanitize=undefined -Wall -Wextra -Werror -I "$root/harness" -isystem include \
        -c "$root/{}" -o "objects/{}.o"
}

run_tests
