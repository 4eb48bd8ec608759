#include "buffer.h"

#include <criterion/criterion.h>

Test(buffer, a_drainer_that_was_busy_while_buffers_piled_up_does_not_sleep, .timeout = 120)
{
    ep_pool pool;
    ep_pool_open(&pool, 1, false);
    ep_stream *stream = ep_pool_add_stream(&pool, 1);
    while (ep_pool_add_buffer(&pool, stream, 0, &(bool){false}))
        continue;
    cr_assert(ep_pool_wait(&pool, UINT64_MAX));
    ep_pool_destroy(&pool);
}
