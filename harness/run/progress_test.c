#include "run/progress.h"

#include <criterion/criterion.h>

TestSuite(progress, .timeout = 120);

Test(progress, a_log_gets_a_plain_line_now_and_then)
{
    struct progress progress = {.shown_ms = 500, .total = 100, .unexpected = 2};
    struct text out = {0};
    for (progress.done = 1; progress.done <= 25; progress.done++)
        progress_note(&progress, "a/\033b", 500 + 1000 * (double)progress.done, &out);
    progress_end(&progress, &out);
    cr_expect_str_eq(text_string(&out),
                     "[10/100] 2 unexpected; a/\\x1bb\n[20/100] 2 unexpected; a/\\x1bb\n");
    text_free(&out);
}

Test(progress, a_terminal_gets_one_line_that_fits)
{
    struct progress progress = {.width = 12, .done = 1, .total = 2};
    struct text out = {0};
    progress_note(&progress, "area/scenario", 0, &out);
    progress_end(&progress, &out);
    cr_expect_str_eq(text_string(&out), "\r[1/2] area/\033[K\r\033[K");
    text_free(&out);
}
