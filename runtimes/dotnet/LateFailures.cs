using System.Collections.Concurrent;

namespace EpConform.Agent;

/// <summary>Failures of a scenario's code that come after its step was answered. They decide the exit status.</summary>
static class LateFailures
{
    // Work may be meant to run for ever, so the wait for it has a limit.
    const int MaxPolls = 200;
    const int PollMs = 5;

    static readonly ConcurrentQueue<UnobservedTaskExceptionEventArgs> unobserved = new();
    static int backgroundMethods, polls, idlePolls;
    static bool hasCollected;

    public static void Watch() => TaskScheduler.UnobservedTaskException += (_, report) => unobserved.Enqueue(report);

    /// <summary>An exception ends the process, as on any thread.</summary>
    public static void RunInBackground(Action method)
    {
        Interlocked.Increment(ref backgroundMethods);
        new Thread(() =>
        {
            method();
            Interlocked.Decrement(ref backgroundMethods);
        })
        { IsBackground = true }.Start();
    }

    /// <summary>Gives unfinished work the time to fail.</summary>
    public static int ExitStatus()
    {
        int? status;
        while ((status = Poll()) == null)
            Thread.Sleep(PollMs);
        return status.Value;
    }

    /// <summary>The same for a thread that may not sleep. Null means: let other work run, and ask again.</summary>
    public static int? Poll()
    {
        // Work that passes from a timer to the thread pool is briefly in no count, so one idle poll is not enough.
        idlePolls = IsBusy() ? 0 : idlePolls + 1;
        if (++polls < MaxPolls && idlePolls < 3)
            return null;
        // Only a GC reveals a failed task that nothing awaited. A session that is still open would
        // record that GC, so in that case it runs only if the thread pool has done some work.
        if (!hasCollected && (!MarkerSource.Log.IsEnabled() || ThreadPool.CompletedWorkItemCount > 0))
        {
            hasCollected = true;
            GC.Collect();
            GC.WaitForPendingFinalizers();
            // A browser runs finalizers from its event loop.
            if (OperatingSystem.IsBrowser())
                return null;
        }
        foreach (UnobservedTaskExceptionEventArgs report in unobserved)
        {
            if (report.Observed)
                continue;
            Console.Error.WriteLine($"Unobserved task exception. {report.Exception.InnerException}");
            return 1;
        }
        return Environment.ExitCode;
    }

    static bool IsBusy()
    {
        ThreadPool.GetMaxThreads(out int max, out _);
        ThreadPool.GetAvailableThreads(out int available, out _);
        return Volatile.Read(ref backgroundMethods) > 0 || available < max || ThreadPool.PendingWorkItemCount > 0 || Timer.ActiveCount > 0;
    }
}
