#include "nettrace/test_writer.h"
#include "trace/test_readings.h"

#include <criterion/criterion.h>

Test(threads, output_and_errors_are_the_same_on_1_2_and_7)
{
    struct error error;
    cr_assert(random_readings_agree(0, 210, &error), "%s", error.message);
}

static bool is_sound(struct text trace)
{
    struct nettrace_bytes bytes = {trace.bytes, trace.length};
    struct nettrace_reader *reader =
        nettrace_reader_create(nettrace_source_of_bytes(&bytes),
                               (struct nettrace_options){.lookup = catalogue_lookup(NULL)});
    nettrace_reader_skip(reader);
    uint64_t count = 0;
    for (size_t i = 0; i < NETTRACE_INVARIANT_COUNT; i++)
        count += nettrace_reader_summary(reader)->violations[i].count;
    nettrace_reader_free(reader);
    text_free(&trace);
    return count == 0;
}

Test(threads, the_random_traces_are_of_both_kinds)
{
    int sound = 0;
    for (uint64_t seed = 0; seed < 42; seed++)
        sound += is_sound(random_trace(seed));
    cr_assert(sound >= 12 && sound <= 30, "%d of 42 are sound", sound);
}

Test(threads, a_block_that_is_too_large_for_a_job_comes_in_pieces)
{
    static const size_t thread_counts[] = {2, 0};
    struct test_writer writer = {0};
    write_header(&writer, 8);
    write_metadata(&writer, 1, "Sample", 1, "Large", 0, packed("4", 0));
    for (uint32_t i = 1; i <= 6; i++) {
        struct text payload = {0};
        while (payload.length < (i == 3 ? 2200000 : 100))
            text_format(&payload, "%100d", 0);
        write_event(&writer, (struct test_event){1, i, 10, .timestamp = i, .payload = payload});
        end_event_block(&writer);
    }
    write_end(&writer);
    struct error error;
    cr_assert(
        readings_agree(writer.bytes.bytes, writer.bytes.length, NULL, 1, thread_counts, &error),
        "%s", error.message);
    text_free(&writer.bytes);
}
