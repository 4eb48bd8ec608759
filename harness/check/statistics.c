#include "check/statistics.h"

#include <math.h>

static double log_factorial(size_t number)
{
    return lgamma((double)number + 1);
}

double statistics_binomial_tail(size_t successes, size_t trials, double chance)
{
    if (successes > trials)
        return 0;
    if (successes == 0 || chance >= 1)
        return 1;
    if (chance <= 0)
        return 0;
    double tail = 0;
    for (size_t count = successes; count <= trials; count++)
        tail += exp(log_factorial(trials) - log_factorial(count) - log_factorial(trials - count) +
                    (double)count * log(chance) + (double)(trials - count) * log1p(-chance));
    return fmin(tail, 1);
}
