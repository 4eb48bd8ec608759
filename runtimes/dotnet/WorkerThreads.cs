namespace EpConform.Agent;

/// <summary>Runs work as the keys `threads` and `depth` say.</summary>
static class WorkerThreads
{
    /// <summary>Starts a thread that does not keep the process alive.</summary>
    public static Thread Start(ThreadStart work)
    {
        var thread = new Thread(work) { IsBackground = true };
        thread.Start();
        return thread;
    }

    public static void Run(Request request, Action work)
    {
        int depth = request.Depth();
        Run(request.Threads(), _ => RunAtDepth(depth, work));
    }

    /// <summary>Gives the work each thread's index. With no threads, does it here, as index 0.</summary>
    public static void Run(int threads, Action<int> work)
    {
        if (threads == 0)
        {
            work(0);
            return;
        }
        var allStarted = new Countdown(threads);
        var workers = new Thread[threads];
        for (int i = 0; i < threads; i++)
        {
            int index = i;
            workers[i] = Start(() =>
            {
                allStarted.SignalAndWait();
                work(index);
            });
        }
        foreach (Thread thread in workers)
            thread.Join();
    }

    public static void RunAtDepth(int depth, Action work)
    {
        if (depth == 0)
            work();
        else
            Workloads.Descend(depth, work);
    }
}

/// <summary>Completes once, when a known number of threads have signalled.</summary>
/// <remarks>Unlike Barrier and CountdownEvent, it takes no monitor, and so causes no contention event.</remarks>
sealed class Countdown(int threads)
{
    readonly ManualResetEvent complete = new(threads == 0);
    int missing = threads;

    public void Signal()
    {
        if (Interlocked.Decrement(ref missing) == 0)
            complete.Set();
    }

    public bool Wait(int milliseconds = Timeout.Infinite) => complete.WaitOne(milliseconds);

    public void SignalAndWait()
    {
        Signal();
        Wait();
    }
}
