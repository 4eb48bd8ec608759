#include "check/statistics.h"

#include <criterion/criterion.h>
#include <math.h>

TestSuite(statistics, .timeout = 120);

Test(statistics, tails_agree_with_pascals_triangle)
{
    enum {
        TRIALS = 60
    };
    const double chance = 0.3;
    double exactly[TRIALS + 1] = {1};
    for (size_t trial = 1; trial <= TRIALS; trial++) {
        for (size_t count = trial; count > 0; count--)
            exactly[count] = exactly[count] * (1 - chance) + exactly[count - 1] * chance;
        exactly[0] *= 1 - chance;
    }
    double tail = 0;
    for (size_t count = TRIALS + 1; count-- > 0;) {
        tail += exactly[count];
        cr_assert_float_eq(statistics_binomial_tail(count, TRIALS, chance) / tail, 1, 1e-9);
    }
}

Test(statistics, edges)
{
    cr_assert_eq(statistics_binomial_tail(0, 0, 0), 1);
    cr_assert_eq(statistics_binomial_tail(6, 5, 1), 0);
    cr_assert_eq(statistics_binomial_tail(1, 5, 0), 0);
    cr_assert_eq(statistics_binomial_tail(5, 5, 1.2), 1);
}

Test(statistics, many_trials_do_not_underflow)
{
    cr_assert_float_eq(statistics_binomial_tail(50001, 100001, 0.5), 0.5, 1e-6);
}
