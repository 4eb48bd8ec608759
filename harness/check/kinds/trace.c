// The trace as a whole matches.
#include "check/alteration.h"
#include "check/context.h"
#include "check/replies.h"

#include <inttypes.h>
#include <string.h>

static bool parse(const struct loader *loader, const struct node *body,
                  struct expectation *expectation, struct error *error)
{
    struct field_matchers *facts = &expectation->assertions;
    expectation->selectors->session = node_get(body, "session");
    if (!node_expect_keys(body,
                          KEYS("session", "pid", "pointer-size", "sampling-interval-ns", "events",
                               "lost", "ended"),
                          error) ||
        !field_matchers_parse(body, loader->arena, facts, error))
        return false;
    size_t kept = 0;
    bool can_fail = false;
    ARRAY_FOR_EACH(const struct field_matcher, fact, facts) {
        const char *key = fact->key->text;
        if (strcmp(key, "session") == 0)
            continue;
        if (strcmp(key, "ended") == 0 ? !literal_expect_boolean(fact->matcher, key, error)
                                      : !literal_expect_count(fact->matcher, key, error))
            return false;
        can_fail |= matcher_can_return(fact->matcher, matcher_range_of(NULL), false);
        facts->items[kept++] = *fact;
    }
    facts->count = kept;
    if (can_fail)
        return true;
    return NODE_FAIL(body, error,
                     kept > 0 ? "this trace check can never fail"
                              : "a trace check needs something to match");
}

static void finish(struct check_context *check, void *unused)
{
    (void)unused;
    const struct nettrace_summary *summary = check->session_trace->summary;
    struct record facts = {0};
    record_format(&facts, "pid", "%" PRIu32, summary->header.process);
    record_format(&facts, "pointer-size", "%" PRIu32, summary->header.pointer_size);
    record_format(&facts, "sampling-interval-ns", "%" PRIu32, summary->header.sampling_interval_ns);
    record_format(&facts, "events", "%" PRIu64, summary->event_count);
    record_format(&facts, "lost", "%" PRIu64, summary->lost);
    record_set(&facts, "ended", summary->has_end_marker ? "true" : "false");
    struct record seen = {0};
    alteration_edit_record(check->session_trace->alteration, &facts, &seen);
    replies_match(&check->expectation->assertions, &seen, check->failure, check->judge->result);
    check->lacked_input = seen.entries.count < facts.entries.count;
    record_free(&facts);
    record_free(&seen);
}

const struct check_kind trace_check = {
    .syntax = {"trace", .parse = parse}, .finish = finish, .allows_no_events = true};
