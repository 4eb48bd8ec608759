#include "platform/clock.h"

#include "platform/windows/win32.h"

double clock_now_ms(void)
{
    LARGE_INTEGER count;
    LARGE_INTEGER per_second;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&per_second);
    return (double)count.QuadPart * 1e3 / (double)per_second.QuadPart;
}

// system_prepare has asked for a timer that ticks every millisecond.
void clock_sleep_ms(unsigned ms)
{
    Sleep(ms);
}
