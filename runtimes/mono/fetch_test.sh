#!/usr/bin/env bash
# What is missing for mono@VERSION is named before anything is downloaded.
# shellcheck source=tools/testlib.sh
source "$(dirname "$0")/../../tools/testlib.sh"

# refused VERSION TEXT [PROGRAM=OUTPUT]...: with only those stand-ins for the tools.
refused() {
    local version=$1 text=$2 tool
    shift 2
    rm -rf bin
    mkdir bin
    ln -s "$(command -v bash)" "$(command -v sed)" "$(command -v dirname)" bin
    for tool; do
        printf '#!%s\necho %s\n' "$BASH" "${tool#*=}" >"bin/${tool%%=*}"
        chmod +x "bin/${tool%%=*}"
    done
    expect_status 2 env PATH="$PWD/bin" EPCONFORM_CACHE="$PWD/cache" \
        EPCONFORM_VERSION="$version" bash "$root/runtimes/mono/fetch"
    expect_output "$text"
}

test_each_missing_tool_is_named_with_how_to_get_it() {
    refused 10.0.12 'https://nodejs.org'
    refused 10.0.12 'version 10 or later' node= dotnet=8.0.100
    refused 10.0.12 'emsdk install 3.1.58' node= dotnet=10.0.100
    refused 10.0.12 'needs Emscripten 3.1.58' node= dotnet=10.0.100 emcc=4.0.1
}

test_a_version_without_a_diagnostics_port_is_refused() {
    refused 9.0.4 'from .NET 10 on'
}

run_tests
