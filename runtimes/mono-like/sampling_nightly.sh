#!/usr/bin/env bash
# The sampling verbs give the answers of Mono's own library (Debian's libmono-2.0-dev).
# shellcheck source=tools/testlib.sh
source "$(dirname "$0")/../../tools/testlib.sh"

# The same three verbs, on Mono's profiler API.
build_probe() {
    local flags
    pkg-config --exists monosgen-2 || skip "libmono-2.0-dev is not installed"
    read -ra flags < <(pkg-config --cflags --libs monosgen-2)
    cc -o probe -x c - "${flags[@]}" <<'EOF'
#include <mono/metadata/profiler.h>
#include <stdio.h>
#include <string.h>

int main(void)
{
    static const char *const modes[] = {"none", "process", "real"};
    MonoProfilerHandle handles[] = {NULL, mono_profiler_create(NULL), mono_profiler_create(NULL)};
    char line[100], verb[20], name[20];
    while (fgets(line, sizeof line, stdin)) {
        unsigned profiler = 1, hertz = 0;
        MonoProfilerSampleMode mode = 0;
        sscanf(line, "sampling-%19s profiler=%u mode=%19s hertz=%u", verb, &profiler, name, &hertz);
        if (strcmp(verb, "enable") == 0) {
            puts(mono_profiler_enable_sampling(handles[profiler]) ? "ok" : "error");
        } else if (strcmp(verb, "set") == 0) {
            while (strcmp(modes[mode], name) != 0)
                mode++;
            int owner = mono_profiler_set_sample_mode(handles[profiler], mode, hertz);
            printf("ok owner=%s\n", owner ? "true" : "false");
        } else {
            int owner = mono_profiler_get_sample_mode(handles[profiler], &mode, &hertz);
            printf("ok owner=%s mode=%s hertz=%u\n", owner ? "true" : "false", modes[mode], hertz);
        }
    }
}
EOF
}

each_setting_by_each_profiler() {
    for profiler in 1 2; do
        for setting in {process,none,real}\ hertz={0,1,250,4294967295}; do
            echo "sampling-set profiler=$profiler mode=$setting"
            printf 'sampling-get profiler=%s\n' 1 2
        done
    done
}

test_the_answers_are_monos() {
    build_probe
    {
        each_setting_by_each_profiler
        for profiler in 2 1 2; do
            printf 'sampling-%s profiler=%s\n' enable "$profiler" get "$profiler"
            each_setting_by_each_profiler
        done
    } >requests
    ./probe <requests >expected
    TMPDIR=$PWD "$root/build/bin/host-mono-like" <requests | tail -n +2 >actual
    expect_equal "$(wc -l <expected)" "$(wc -l <requests)"
    diff -u expected actual
}

run_tests
