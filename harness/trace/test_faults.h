// Tiny traces with one fault each.
#ifndef TRACE_TEST_FAULTS_H
#define TRACE_TEST_FAULTS_H

#include "trace/test_trace.h"

#define RUNTIME "Microsoft-Windows-DotNETRuntime"

// Metadata id 1 is GCSuspendEEBegin.
static inline struct test_writer begin(bool is_v6)
{
    struct test_writer writer = {.is_v6 = is_v6};
    write_header(&writer, 8);
    write_metadata(&writer, 1, RUNTIME, 9, "", 1, packed(is_v6 ? "2" : "4", 0));
    if (is_v6)
        write_block(&writer, THREAD_BLOCK, packed("B", packed("v", U64(7))));
    return writer;
}

static inline void suspend(struct test_writer *writer, uint32_t sequence, uint64_t time,
                           uint32_t stack_id)
{
    write_event(writer, (struct test_event){1, sequence, 7, 0, stack_id, time,
                                            .payload = packed("442", 1, 0, 0)});
}

// Exactly one violation in all, with these words; or none, if there are no words.
static inline uint64_t expect_bytes(struct text *bytes, enum nettrace_invariant invariant,
                                    enum nettrace_fault fault, const char *words)
{
    struct test_trace trace;
    test_load(&trace, bytes);
    const struct nettrace_violations *violations = trace.summary->violations;
    for (size_t i = 0; i < NETTRACE_INVARIANT_COUNT; i++)
        cr_assert_eq(violations[i].count, words && i == invariant, "wanted '%s', and %s has '%s'",
                     words, nettrace_invariant_name(i), violations[i].examples[0].message);
    if (words)
        assert_holds(violations[invariant].examples[0].message, words);
    cr_assert_eq(trace.summary->fault, fault, "for '%s'", words);
    uint64_t lost = trace.summary->lost;
    test_trace_free(&trace);
    return lost;
}

static inline uint64_t expect(struct test_writer *writer, enum nettrace_invariant invariant,
                              enum nettrace_fault fault, const char *words)
{
    write_end(writer);
    return expect_bytes(&writer->bytes, invariant, fault, words);
}

#endif
