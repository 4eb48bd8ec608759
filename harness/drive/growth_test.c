#include "drive/growth.h"

#include <criterion/criterion.h>
#include <stdint.h>

enum {
    LEAST = 5,
    SEEDS = 200
};

// The last value stays.
static struct growth measure(const double *values, size_t count)
{
    struct growth growth = {.least_per_batch = LEAST};
    for (size_t i = 0; growth.verdict == GROWTH_UNDECIDED; i++)
        growth_note(&growth, values[i < count ? i : count - 1]);
    return growth;
}

#define MEASURE(...)                                                                               \
    measure((double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}) / sizeof(double))

// A steady rise, under noise of up to `noise`, with one large release.
static struct growth measure_with_noise(uint32_t seed, double rise, uint32_t noise)
{
    struct growth growth = {.least_per_batch = LEAST};
    uint32_t state = seed;
    for (uint32_t i = 0; growth.verdict == GROWTH_UNDECIDED; i++) {
        state = state * 1664525 + 1013904223;
        growth_note(&growth, rise * i + (state >> 16) % noise + (i < seed % 30 ? 1e6 : 0));
    }
    return growth;
}

Test(growth, a_steady_value_is_decided_after_five_batches)
{
    struct growth growth = MEASURE(7, 7, 11, 7);
    cr_assert_eq(growth.verdict, GROWTH_STOPS);
    cr_assert_eq(growth.count, 6);
}

Test(growth, a_cache_that_fills_is_no_leak)
{
    cr_assert_eq(MEASURE(0, 10, 20, 30, 40, 50, 60, 70, 80).verdict, GROWTH_STOPS);
}

Test(growth, threads_that_end_late_are_no_leak)
{
    cr_assert_eq(MEASURE(0, 10, 20, 0, 10, 20, 30, 5, 15, 25, 35).verdict, GROWTH_STOPS);
}

Test(growth, one_release_does_not_hide_a_leak)
{
    struct growth growth = MEASURE(900, 10, 20, 30, 40, 50, 560, 570, 580, 590, 600);
    cr_assert_eq(growth.verdict, GROWTH_LEAKS);
    cr_assert_eq(growth.per_batch, 10);
}

Test(growth, noise_larger_than_a_leak_does_not_hide_it)
{
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        struct growth growth = measure_with_noise(seed, 4 * LEAST, 10 * LEAST);
        cr_assert_eq(growth.verdict, GROWTH_LEAKS, "seed %u", seed);
        cr_assert_float_eq(growth.per_batch, 4 * LEAST, 4 * LEAST, "seed %u", seed);
    }
}

Test(growth, noise_is_no_leak)
{
    for (uint32_t seed = 0; seed < SEEDS; seed++)
        cr_assert_eq(measure_with_noise(seed, 0, 1000).verdict, GROWTH_STOPS, "seed %u", seed);
}
