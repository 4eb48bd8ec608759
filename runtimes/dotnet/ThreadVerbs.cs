namespace EpConform.Agent;

/// <summary>How long some threads work: for a time, or until they are told to stop.</summary>
sealed class Shift(int milliseconds, int threads = 0)
{
    public readonly int Milliseconds = milliseconds;

    readonly Meeting begun = new(threads);
    readonly ManualResetEvent over = new(false);
    volatile bool isOver;

    public bool IsOver => isOver;

    public void Begin() => begun.Arrive();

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
    public static readonly Verb[] Table =
    [
        new("burn", "ms threads depth", request => RunForATime(request, Workloads.Burn)),
        new("sleep", "ms threads depth", request => RunForATime(request, Workloads.Sleep)),
        new("spawn", "work threads depth", Spawn),
        new("join", "", Join),
    ];

    const int LongestMilliseconds = 3_600_000;

    static readonly List<Shift> shifts = [];
    static readonly List<Thread> spawned = [];
    static long eventsWritten;

    static Reply RunForATime(Request request, Action<Shift> work)
    {
        var shift = new Shift(request.Number("ms", LongestMilliseconds));
        Crew.Run(request, () => work(shift));
        return Reply.Ok();
    }

    static Reply Spawn(Request request)
    {
        int threads = request.Threads(1);
        int depth = request.Depth();
        var shift = new Shift(Timeout.Infinite, threads);
        Action work = request.Choice("work", "burn sleep emit") switch
        {
            "burn" => () => Workloads.Burn(shift),
            "sleep" => () => Workloads.Sleep(shift),
            _ => () => Interlocked.Add(ref eventsWritten, Workloads.Emit(shift)),
        };
        shifts.Add(shift);
        for (int i = 0; i < threads; i++)
            spawned.Add(Crew.Start(() => Crew.RunAtDepth(depth, work)));
        shift.WaitUntilAllHaveBegun();
        return Reply.Ok();
    }

    static Reply Join(Request request)
    {
        shifts.ForEach(shift => shift.End());
        spawned.ForEach(thread => thread.Join());
        shifts.Clear();
        spawned.Clear();
        return Reply.Ok().With("events", Interlocked.Exchange(ref eventsWritten, 0));
    }
}
