using System.Diagnostics;

static class Contention
{
    /// <summary>Waits for a new monitor, which another thread holds for that long after the wait has begun. Returns the wait in nanoseconds.</summary>
    static long Contend(int ms)
    {
        object monitor = new();
        bool held = false;
        var holder = new Thread(() =>
        {
            lock (monitor)
            {
                long before = Monitor.LockContentionCount;
                Volatile.Write(ref held, true);
                while (Monitor.LockContentionCount == before)
                    Thread.Sleep(1);
                Thread.Sleep(ms);
            }
        });
        holder.Start();
        while (!Volatile.Read(ref held))
            Thread.Sleep(1);
        long started = Stopwatch.GetTimestamp();
        Monitor.Enter(monitor);
        long ticks = Stopwatch.GetTimestamp() - started;
        Monitor.Exit(monitor);
        holder.Join();
        return (long)(ticks * 1e9 / Stopwatch.Frequency);
    }
}
