using System.Diagnostics;

static class Threads
{
    static object StartAndJoin()
    {
        var thread = new Thread(() => { });
        thread.Start();
        thread.Join();
        return new { index = thread.ManagedThreadId };
    }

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

    /// <summary>Waits for a new monitor, which another thread holds for so long after the wait has begun.</summary>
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

static class Pool
{
    static bool Limit(int fewest, int most) =>
        ThreadPool.SetMinThreads(1, 1) && ThreadPool.SetMaxThreads(most, 77) && ThreadPool.SetMinThreads(fewest, 5);

    /// <summary>Queues items that end only once all of them run.</summary>
    static void Meet(int items)
    {
        var meeting = new Barrier(items + 1);
        for (int i = 0; i < items; i++)
            ThreadPool.QueueUserWorkItem(_ => meeting.SignalAndWait());
        meeting.SignalAndWait();
    }

    /// <summary>Blocks a worker on a task that needs another worker.</summary>
    static void BlockOnTask()
    {
        using var done = new ManualResetEventSlim();
        ThreadPool.QueueUserWorkItem(_ =>
        {
            var inner = new TaskCompletionSource();
            ThreadPool.QueueUserWorkItem(_ => inner.SetResult());
            inner.Task.Wait();
            done.Set();
        });
        done.Wait();
    }

    static void Churn(int items)
    {
        using var done = new CountdownEvent(items);
        for (int i = 0; i < items; i++)
        {
            ThreadPool.QueueUserWorkItem(_ =>
            {
                Thread.Sleep(1);
                done.Signal();
            });
        }
        done.Wait();
    }

    static void WaitUntilEmpty()
    {
        while (ThreadPool.ThreadCount > 0)
            Thread.Sleep(5);
    }

    static void RegisterWait(int signals)
    {
        using var signal = new AutoResetEvent(false);
        using var called = new SemaphoreSlim(0);
        RegisteredWaitHandle wait = ThreadPool.RegisterWaitForSingleObject(
            signal, (_, _) => called.Release(), null, Timeout.Infinite, executeOnlyOnce: signals == 1);
        for (int i = 0; i < signals; i++)
        {
            signal.Set();
            called.Wait();
        }
        wait.Unregister(null);
    }

    static unsafe ulong Pack()
    {
        NativeOverlapped* packed = new Overlapped().Pack((_, _, _) => { }, null);
        Overlapped.Free(packed);
        return (nuint)packed;
    }
}
