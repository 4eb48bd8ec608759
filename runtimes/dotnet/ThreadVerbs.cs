using System.Runtime.CompilerServices;

namespace EpConform.Agent;

/// <summary>How long some threads work: for a time, or until they are told to stop.</summary>
sealed class WorkPeriod(int milliseconds, int threads = 0)
{
    public readonly int Milliseconds = milliseconds;

    readonly Countdown begun = new(threads);
    readonly ManualResetEvent over = new(false);
    volatile bool isOver;

    public bool IsOver => isOver;

    public void Begin() => begun.Signal();

    public void WaitUntilAllHaveBegun() => begun.Wait();

    public void WaitUntilOver() => over.WaitOne(Milliseconds);

    public void End()
    {
        isOver = true;
        over.Set();
    }
}

/// <summary>Threads that spin, sleep or write, for the sampler to find and for exit to interrupt.</summary>
static class ThreadVerbs
{
    [MethodImpl(MethodImplOptions.NoOptimization)]
    public static Verb[] Table() =>
    [
        new("burn", "ms threads depth", request => RunForATime(request, Workloads.Burn)),
        new("sleep", "ms threads depth", request => RunForATime(request, Workloads.Sleep)),
        new("spawn", "work threads depth", Spawn),
        new("join", "", Join),
    ];

    const int MaxMilliseconds = 3_600_000;

    static readonly List<WorkPeriod> periods = [];
    static readonly List<Thread> spawned = [];
    static long eventsWritten;

    static Reply RunForATime(Request request, Action<WorkPeriod> work)
    {
        var period = new WorkPeriod(request.Number("ms", MaxMilliseconds));
        WorkerThreads.Run(request, () => work(period));
        return Reply.Ok();
    }

    static Reply Spawn(Request request)
    {
        int threads = request.Threads(1);
        int depth = request.Depth();
        var period = new WorkPeriod(Timeout.Infinite, threads);
        Action work = request.Choice("work", "burn sleep emit") switch
        {
            "burn" => () => Workloads.Burn(period),
            "sleep" => () => Workloads.Sleep(period),
            _ => () => Interlocked.Add(ref eventsWritten, Workloads.Emit(period)),
        };
        periods.Add(period);
        for (int i = 0; i < threads; i++)
            spawned.Add(WorkerThreads.Start(() => WorkerThreads.RunAtDepth(depth, work)));
        period.WaitUntilAllHaveBegun();
        return Reply.Ok();
    }

    static Reply Join(Request request)
    {
        periods.ForEach(period => period.End());
        spawned.ForEach(thread => thread.Join());
        periods.Clear();
        spawned.Clear();
        return Reply.Ok().With("events", Interlocked.Exchange(ref eventsWritten, 0));
    }
}
