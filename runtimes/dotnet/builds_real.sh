#!/usr/bin/env bash
# Builds from NuGet, the layouts that `dotnet:ROOT` takes, and real runtimes for other CPUs.
# shellcheck source=tools/testlib.sh
source "$(dirname "$0")/../../tools/testlib.sh"

# These depend on what the host tells the runtime.
hosted=(binder/{probing,satellite-probing,default-stages})

# is_version VERSION TARGET [SCENARIO]...
is_version() {
    expect_status 0 epconform run suspend/event-shape "${@:3}" --target "$2" --json result.json
    # A scenario may have a case for another system.
    expect_equal "$(jq -r '[.targets[0].version] + (.results | group_by(.scenario)
        | map([.[].outcome] - ["unsupported"] | unique | join("+")) | unique) | join(" ")' result.json)" "$1 pass"
}

test_a_version_that_no_feed_has_is_named() {
    expect_status 2 epconform run suspend/event-shape --target dotnet@10.0.9999
    expect_output 'cannot get dotnet@10.0.9999'
    expect_output NU1102
}

test_the_feeds_are_those_of_the_callers_folder() {
    local pack=microsoft.netcore.app.runtime.linux-x64
    mkdir -p check%2Fout/feed
    cd check%2Fout
    cp "$packages/$pack/10.0.12/$pack.10.0.12.nupkg" feed
    echo '<configuration><packageSources><clear/><add key="own" value="feed"/></packageSources></configuration>' >nuget.config
    echo '{"sdk": {"version": "99.0.100"}}' >global.json
    XDG_CACHE_HOME="$OLDPWD/a cache, é" VERSION=x PLATFORM=y EPCONFORM_PINS='' is_version 10.0.12 dotnet@10
}

# publish VERSION TEXT: puts a pack in the folder `feed`, whose CoreLib holds only that text.
publish() {
    local id=Microsoft.NETCore.App.Runtime.linux-x64
    mkdir -p feed pack/runtimes/linux-x64/native
    echo "$2" >pack/runtimes/linux-x64/native/System.Private.CoreLib.dll
    echo "<package><metadata><id>$id</id><version>$1</version><authors>a</authors><description>d</description></metadata></package>" >pack/$id.nuspec
    echo "<Project><Target Name='Zip'><ZipDirectory SourceDirectory='pack' DestinationFile='feed/$id.$1.nupkg' Overwrite='true'/></Target></Project>" >zip.proj
    expect_status 0 dotnet msbuild -nodeReuse:false zip.proj
}

# has_corelib VERSION TEXT
has_corelib() {
    expect_status 0 epconform fetch "dotnet@$1"
    expect_equal "$(cat "$(tail -n 1 output)"/shared/*/*/System.Private.CoreLib.dll)" "$2"
}

test_a_rebuilt_package_is_fetched_again_and_beats_the_global_packages_folder() {
    export XDG_CACHE_HOME=$PWD/cache
    echo '<configuration><packageSources><clear/><add key="own" value="feed"/></packageSources></configuration>' >nuget.config
    publish 11.0.0-dev first
    has_corelib 11.0.0-dev first
    has_corelib 11.0.0-dev first
    expect_no_output getting
    publish 11.0.0-dev second
    has_corelib 11.0.0-dev second
    # The global folder has the published 10.0.12.
    publish 10.0.12 patched
    has_corelib 10.0.12 patched
}

test_a_feed_that_cannot_be_read_is_not_left_out() {
    publish 10.0.12 any
    echo '<configuration><packageSources><clear/><add key="own" value="feed"/><add key="gone" value="gone"/></packageSources></configuration>' >nuget.config
    XDG_CACHE_HOME=$PWD/cache EPCONFORM_PINS='' expect_status 2 epconform fetch dotnet@10
    expect_output 'Not every feed could be read'
}

test_a_root_with_several_runtimes_gives_the_newest_or_the_chosen() {
    cp -R "$(epconform fetch dotnet@9.0.23)" several
    cp -R "$(epconform fetch dotnet@10.0.12)"/* several
    is_version 10.0.12 dotnet:several
    is_version 9.0.23 dotnet:several@9
}

test_a_core_root_a_flat_folder_and_a_pack_are_alike() {
    export XDG_CACHE_HOME=$PWD/cache
    mkdir core-root flat
    cp "$framework"/* "$root/build/test/corerun" core-root
    is_version 10.0.12 dotnet:core-root "${hosted[@]}"
    # A runtime's own build leaves no host and no list of assemblies.
    cp "$framework"/* flat
    rm flat/{libhostpolicy.so,*.json}
    is_version 10.0.12 dotnet:flat "${hosted[@]}"
    is_version 10.0.12 "dotnet:$packages/microsoft.netcore.app.runtime.linux-x64/10.0.12"
    # A rebuilt file counts at once, whatever its name.
    echo rebuilt >flat/createdump
    expect_equal "$(cat "$(epconform fetch dotnet:flat)"/shared/*/*/createdump)" rebuilt
    : >flat/libclrjit.so
    expect_status 2 epconform run suspend/event-shape --target dotnet:flat
}

test_a_folder_with_no_runtime_is_told_what_is_wanted() {
    expect_status 2 epconform run suspend/event-shape --target dotnet:.
    expect_output 'a .NET root, a Core_Root'
}

nightly_test_arm64_runs_under_an_emulator() {
    needs qemu-aarch64
    is_version 10.0.12 dotnet@10.0.12/linux-arm64 rundown/names-stacks
    expect_equal "$(jq -r '.targets[0].arch' result.json)" arm64
}

nightly_test_32_bit_arm_runs_under_an_emulator() {
    needs qemu-arm
    is_version 8.0.6 dotnet@8.0.6/linux-arm sampler/several-threads
    expect_equal "$(jq -r '.targets[0] | .arch, any(.capabilities[]; . == "gc.no-background")' result.json | xargs)" \
        'arm32 true'
}

build agent build/test/corerun || exit
framework=$(epconform fetch dotnet@10.0.12)/shared/Microsoft.NETCore.App/10.0.12
packages=${NUGET_PACKAGES:-$HOME/.nuget/packages}
run_tests
