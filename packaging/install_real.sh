#!/usr/bin/env bash
# Uses each way to install epconform, outside the checkout and as a user who is not root.
# shellcheck source=tools/testlib.sh
source "$(dirname "$0")/../tools/testlib.sh"

# Runs a command in the test's folder, with none of our environment.
as_user() {
    local drop=()
    if ((EUID == 0)); then
        chown -R nobody .
        drop=(setpriv --reuid=nobody --regid=nogroup --clear-groups)
    fi
    "${drop[@]}" env -i HOME="$PWD" PATH=/usr/local/bin:/usr/bin:/bin:/usr/sbin:/sbin "$@"
}

test_the_tarball_runs_from_any_folder() {
    mkdir "un packed"
    tar -xzf "$root"/build/dist/epconform-*.tar.gz -C "un packed" --strip-components=1
    ln -s "un packed/bin/epconform" epconform
    expect_status 0 ldd "un packed/bin/epconform"
    expect_output "un packed/bin/../lib/epconform/libjansson"
    expect_status 0 as_user ./epconform run --target coreclr-like
    expect_status 0 as_user ./epconform run suspend/gc-count
    cp -R "$("$root/tools/dotnet-root" 10)" runtime
    expect_status 0 as_user ./epconform run suspend/gc-count --target dotnet:runtime
}

test_the_dotnet_tool_runs_from_a_folder_feed() {
    local rid=linux-x64 dotnet
    [[ $(uname -m) == x86_64 ]] || rid=linux-arm64
    dotnet=$(dirname "$(realpath "$(command -v dotnet)")")
    cp -R "$("$root/tools/dotnet-root" 10)" runtime
    NUPKG_RIDS=$rid NUPKG_OUT=$PWD/feed "$root/packaging/nupkg" >/dev/null
    echo '<configuration><packageSources><clear /><add key="feed" value="feed" /></packageSources></configuration>' \
        >nuget.config
    # The SDK may be in a home folder that the other user cannot enter.
    as_user test -x "$dotnet/dotnet" || { cp -R "$dotnet" sdk && dotnet=$PWD/sdk; }
    local with_sdk=(env "PATH=$dotnet:/usr/bin:/bin" DOTNET_NOLOGO=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1)

    expect_status 0 as_user "${with_sdk[@]}" dnx --yes epconform run gc/pinning --target dotnet:runtime
    expect_status 1 as_user "${with_sdk[@]}" dnx --yes epconform run suspend/gc-count \
        --target coreclr-like:suspend-end-twice
    expect_status 0 as_user "${with_sdk[@]}" dotnet new tool-manifest
    expect_status 0 as_user "${with_sdk[@]}" dotnet tool install epconform
    expect_status 0 as_user "${with_sdk[@]}" dotnet epconform run suspend/gc-count

    expect_status 0 as_user "${with_sdk[@]}" dotnet tool install epconform --tool-path tools
    chmod -R a-w tools
    expect_status 0 as_user tools/epconform run commands/profiler --target dotnet:runtime
    expect_output '1 passed'
    chmod -R u+w tools
    expect_status 0 readelf --dynamic tools/epconform
    expect_equal "$(sed -n 's/.*NEEDED.*\[\(.*\)\.so.*/\1/p' output | sort | xargs)" 'libc libm'
}

test_the_debian_package_installs_and_runs() {
    needs dpkg
    cp "$root"/build/dist/epconform_*.deb package.deb
    expect_status 0 dpkg-checkbuilddeps -d "$(dpkg-deb --field package.deb Depends)" /dev/null
    mkdir -p system/var/lib/dpkg
    expect_status 0 as_user dpkg --root="$PWD/system" --log=dpkg.log --force-not-root,depends \
        --install package.deb
    expect_status 0 as_user system/usr/bin/epconform run suspend
}

test_a_clone_runs_with_the_command_of_the_readme() {
    git clone --quiet "file://$root" clone
    # Unoptimised, which takes a third of the time.
    expect_status 0 as_user sh -c 'cd clone && CFLAGS=-O0 ./dev run suspend/gc-count'
    expect_status 0 clone/build/bin/epconform --version
    expect_output "+$(git -C "$root" rev-parse HEAD | cut -c1-12)"
}

test_install_honours_prefix_and_destdir_and_drops_old_scenarios() {
    local top=stage/opt/ep
    mkdir -p $top/share/epconform/scenarios
    touch $top/share/epconform/scenarios/old.yaml
    expect_status 0 env DESTDIR="$PWD/stage" PREFIX=/opt/ep ninja -C "$root" install
    [[ ! -e $top/share/epconform/scenarios/old.yaml ]] || fail "an old scenario stayed"
    [[ -s $top/share/man/man1/epconform.1 && -s $top/share/bash-completion/completions/epconform ]]
    expect_status 1 grep -rlF "$root/" stage
}

test_own_scenarios_and_goldens_work_from_an_own_repository() {
    tar -xzf "$root"/build/dist/epconform-*.tar.gz --strip-components=1
    mkdir -p repository/scenarios/ours
    cd repository
    cat >scenarios/ours/ticks.yaml <<'YAML'
title: Our ticks arrive
session: {providers: [EpConform-Agent]}
steps:
  - emit: {count: 2}
expect:
  - golden: {name: ours/ticks, of: EpConform-Agent/Tick}
YAML
    chmod a+rx ..
    local scenario=scenarios/ours/ticks.yaml
    expect_status 0 as_user ../bin/epconform golden record $scenario --target coreclr-like
    expect_status 0 as_user ../bin/epconform golden accept $scenario
    expect_status 0 as_user ../bin/epconform run $scenario
    sed -i 's/count: 2/count: 3/' $scenario
    expect_status 1 as_user ../bin/epconform run $scenario
}

test_the_porting_guide_builds_a_host_against_the_installed_library() {
    needs pkg-config
    tar -xzf "$root"/build/dist/epconform-*.tar.gz --strip-components=1
    expect_status 0 env PKG_CONFIG_PATH="$PWD/lib/pkgconfig" EPCONFORM="$PWD/bin/epconform" \
        "$root/tools/run-page" "$root/docs/porting.md"
}

build programs || exit
# The nightly test under Wine makes the zip.
"$root/packaging/dist" --no-zip >/dev/null || exit
run_tests
