# shellcheck shell=bash
# The .NET builds that the tests use. A test or a guide that says dotnet@11 gets the build named here,
# so a new patch on the feed changes nothing until this file does. .ci/nightly follows the newest.

# This also decides the targets `dotnet` and `nativeaot`, which have no version in their names.
# shellcheck disable=SC2034
dotnet_sdk=10.0.401

if [[ -z ${FOLLOW_NEWEST:-} ]]; then
    export EPCONFORM_PINS='
        dotnet@6.0.36 dotnet@7.0.20 dotnet@8.0.34 dotnet@9.0.23 dotnet@10.0.16 dotnet@11.0.1
        nativeaot@8.0.34 nativeaot@9.0.23 nativeaot@10.0.16 nativeaot@11.0.0
        mono@10.0.12 mono@11.0.0'
fi
