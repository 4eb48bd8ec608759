static class Waits
{
    static void WaitForHandle(int count, int ms)
    {
        using var never = new ManualResetEvent(false);
        for (int i = 0; i < count; i++)
            never.WaitOne(ms);
    }

    static void WaitForPulse(int count, int ms)
    {
        object monitor = new();
        lock (monitor)
        {
            for (int i = 0; i < count; i++)
                Monitor.Wait(monitor, ms);
        }
    }
}
