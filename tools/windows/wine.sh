# shellcheck shell=bash
# Source this to run Windows programs: it installs Wine, and starts it on a prefix of its own.

# A caller that brings another Wine sets wine_prefix first.
wine_start() {
    local top
    top=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
    "$top/dev" install wine=wine wine64
    export WINEPREFIX=${wine_prefix:-$top/build/windows/wine} WINEDEBUG=-all LC_ALL=C.UTF-8
    # Wine would offer to download Mono and Gecko. The override must not stay: it hides .NET's files.
    [[ -d $WINEPREFIX ]] ||
        WINEDLLOVERRIDES='mscoree=;mshtml=' wine wineboot --init >/dev/null 2>&1 </dev/null
    # Otherwise a program that crashes would wait for Wine's debugger to start.
    export WINEDLLOVERRIDES=winedbg.exe=
    # Its services would otherwise start with the first program, and hold that one's pipes open.
    wineserver --wait
    wineserver --persistent=600
    wine cmd /c exit >/dev/null 2>&1 </dev/null
    trap 'wineserver --kill' EXIT
}

# The path by which a Windows program knows a file of this machine.
wine_path() {
    echo "Z:${1//\//\\}"
}
