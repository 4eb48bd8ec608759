#!/usr/bin/env bash
# shellcheck source=tools/testlib.sh
source "$(dirname "$0")/../tools/testlib.sh"

test_eight_writers_race_with_nothing_and_every_event_is_accounted_for() {
    # Some kernels randomise addresses more widely than ThreadSanitizer allows for.
    expect_status 0 env TSAN_OPTIONS=halt_on_error=1 \
        setarch "$(uname -m)" --addr-no-randomize "$root/build/tsan/test/stress" .
    local written trace
    written=$(cat output)
    for trace in *.nettrace; do
        expect_status 0 epconform check "$trace"
    done
    # The one event more is ProcessInfo.
    expect_equal "$(epconform stat --json spanning.nettrace | jq '.events + .lost')" \
        "$((written + 1))"
}

test_a_host_that_lacks_a_hook_does_not_link() {
    cat >host.c <<'END'
#include <eventpipe.h>
size_t eventpipe_host_walk_stack(uintptr_t *frames, size_t capacity) { return 0; }
void eventpipe_host_sample_threads(void) {}
#ifndef FORGETFUL
void eventpipe_host_rundown(eventpipe_rundown *rundown, uint64_t keywords) {}
#endif
int main(void) { return eventpipe_initialize(&(eventpipe_options){.no_server = true}); }
END
    local build=(cc -pthread -I"$root/reference/include" host.c "$root/build/lib/libeventpipe.a")
    expect_status 0 "${build[@]}"
    expect_status 0 ./a.out
    expect_status 1 "${build[@]}" -DFORGETFUL
    expect_output eventpipe_host_rundown
}

test_an_event_that_is_off_costs_one_load_and_one_branch() {
    cat >site.c <<'END'
#include <eventpipe.h>
void write_it(void);
void site(const eventpipe_event *event) { if (eventpipe_enabled(event)) write_it(); }
END
    cc -O2 -S -I"$root/reference/include" site.c
    # A load, a comparison, a branch, the return and the jump to write_it. The rest marks entries.
    grep -E '^\s+[a-z]' site.s | grep -vE 'endbr|bti|hint' >output
    (($(wc -l <output) <= 5)) || fail "the test for an event takes more:"$'\n'"$(cat output)"
    expect_output write_it
}

run_tests
