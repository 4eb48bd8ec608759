#include "drive/growth.h"

#include <criterion/criterion.h>

static struct growth measure(const double values[GROWTH_MOST_BATCHES + 1])
{
    struct growth growth = {.least = 5};
    for (size_t i = 0; i <= GROWTH_MOST_BATCHES; i++)
        growth_note(&growth, values[i]);
    cr_assert(growth_is_decided(&growth));
    return growth;
}

Test(growth, a_steady_value_is_decided_after_two_batches)
{
    struct growth growth = measure((double[GROWTH_MOST_BATCHES + 1]){7, 7, 11});
    cr_assert_not(growth_is_leak(&growth));
    cr_assert_eq(growth.measurements, 3);
}

Test(growth, a_cache_that_fills_is_no_leak)
{
    struct growth growth = measure((double[]){0, 10, 20, 30, 40, 50, 60, 70, 80, 80, 80});
    cr_assert_not(growth_is_leak(&growth));
}

Test(growth, threads_that_end_late_are_no_leak)
{
    struct growth growth = measure((double[]){0, 10, 20, 0, 10, 20, 30, 5, 15, 25, 35});
    cr_assert_not(growth_is_leak(&growth));
}

Test(growth, one_release_does_not_hide_a_leak)
{
    struct growth growth = measure((double[]){900, 10, 20, 30, 40, 50, 560, 570, 580, 590, 600});
    cr_assert(growth_is_leak(&growth));
    cr_assert_eq(growth_per_batch(&growth), 10);
}
