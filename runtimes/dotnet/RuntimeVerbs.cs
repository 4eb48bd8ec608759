using System.Runtime.CompilerServices;

namespace EpConform.Agent;

/// <summary>Exceptions, contention, the thread pool, and the first use of a method or a type.</summary>
static class RuntimeVerbs
{
    [MethodImpl(MethodImplOptions.NoOptimization)]
    public static Verb[] Table() =>
    [
        new("throw", "count message threads depth", Throw),
        new("contend", "count", Contend),
        new("pool", "workers", FillPool),
#if !NATIVE_AOT
        new("jit", "method", JitVerbs.CallMethod),
        new("load-type", "type", JitVerbs.LoadType),
#endif
    ];

    static readonly object monitor = new();
    static int lastHolder;

    static Reply Throw(Request request)
    {
        int count = request.Count();
        string message = request.Optional("message") ?? "thrown";
        WorkerThreads.Run(request, () => Workloads.Throw(message, count));
        return Reply.Ok();
    }

    static Reply Contend(Request request)
    {
        int count = request.Count();
        for (int i = 0; i < count; i++)
            ContendOnce();
        return Reply.Ok().With("holder", lastHolder);
    }

    static void ContendOnce()
    {
        var held = new Countdown(1);
        Thread waiter = Thread.CurrentThread;
        Thread holder = WorkerThreads.Start(() =>
        {
            lock (monitor)
            {
                lastHolder = Native.CurrentThreadId();

                // The count rises once the waiter has given up spinning. Only after that does it
                // write its event, which names the holder, and block.
                long before = Monitor.LockContentionCount;
                held.Signal();
                while (Monitor.LockContentionCount == before || (waiter.ThreadState & ThreadState.WaitSleepJoin) == 0)
                    Thread.Sleep(1);
            }
        });
        held.Wait();
        Monitor.Enter(monitor);
        Monitor.Exit(monitor);
        holder.Join();
    }

    static Reply FillPool(Request request)
    {
        int workers = request.Number("workers", 256, 1);
        if (workers == 0)
            return Reply.Ok();
        if (!SetWorkers(workers))
            return Reply.Unsupported("the size of the thread pool cannot be set");

        var running = new Countdown(workers);
        for (int i = 0; i < workers; i++)
            ThreadPool.QueueUserWorkItem(_ => running.SignalAndWait());
        running.Wait();
        return Reply.Ok();
    }

    // The minimum may never pass the maximum, whichever way the two move.
    static bool SetWorkers(int workers) =>
        ThreadPool.SetMinThreads(1, 1) && ThreadPool.SetMaxThreads(workers, 1000) && ThreadPool.SetMinThreads(workers, 1);
}
