# shellcheck shell=bash
# Source this to download what the machine's own package lists lack, without changing them.

# private_apt KIND ARGUMENT...: apt-get, on fresh lists in the current folder. KIND starts each line
# of its sources.list.
private_apt() {
    local kind=$1 release options
    shift
    release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
    mkdir -p apt/lists/partial
    apt-get indextargets --no-release-info --format "$kind \$(REPO_URI) \$(RELEASE) \$(COMPONENT)" \
        'Created-By: Packages' "Release: $release" 'Component: main' | sort -u >apt/sources.list
    options=(-qq -o "Dir::Etc::SourceList=$PWD/apt/sources.list" -o Dir::Etc::SourceParts=/dev/null
        -o "Dir::State::Lists=$PWD/apt/lists" -o "Dir::Cache=$PWD/apt" -o "APT::Sandbox::User=$(id -un)")
    apt-get "${options[@]}" update
    apt-get "${options[@]}" "$@" >/dev/null
}
