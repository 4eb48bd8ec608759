// Elapsed time, and sleeping.
#ifndef PLATFORM_CLOCK_H
#define PLATFORM_CLOCK_H

// Milliseconds on a clock that never steps, from an arbitrary start.
double clock_now_ms(void);
void clock_sleep_ms(unsigned ms);

#endif
