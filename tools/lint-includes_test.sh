#!/usr/bin/env bash
# shellcheck source=tools/testlib.sh
source "$(dirname "$0")/testlib.sh"

# including STATUS FILE HEADER: lints a file with that one include, against the real list.
including() {
    mkdir -p docs "$(dirname "$2")"
    cp "$root/docs/architecture.md" docs
    printf '// A comment.\n#include %s\n' "$3" >"$2"
    expect_status "$1" "$root/tools/lint-includes" "$2"
}

test_an_include_may_not_point_up_the_list() {
    including 0 harness/run/a.c '"check/check.h"'
    including 0 harness/golden/a.h '"check/check.h"'
    including 1 harness/check/a.c '"run/run.h"'
    expect_output 'harness/check/a.c:2: check includes run/run.h, which is above it'
    including 1 harness/check/a.h '<run/run.h>'
    including 1 harness/check/a.c '"../run/run.h"'
    including 1 harness/check/a.c '"base/../run/run.h"'
}

test_only_the_platform_layer_may_include_the_operating_system() {
    including 0 harness/run/a.c '<stdio.h>'
    including 0 harness/yaml/a.c '<yaml.h>'
    including 0 harness/platform/posix/a.c '<unistd.h>'
    including 1 harness/run/a.c '<unistd.h>'
    expect_output 'harness/run/a.c:2: unistd.h is not ISO C'
    including 1 harness/base/a.h '"sys/stat.h"'
    including 1 harness/run/a.c '"platform/posix/a.h"'
}

test_a_module_must_be_in_the_list() {
    including 1 harness/novel/a.c '<stdio.h>'
    expect_output 'novel is not in the list'
}

test_tests_may_include_anything() {
    including 0 harness/base/a_test.c '<unistd.h>'
    including 0 harness/base/test_a.h '"run/run.h"'
}

run_tests
