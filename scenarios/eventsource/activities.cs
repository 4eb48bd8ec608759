using System.Diagnostics.Tracing;

[EventSource(Name = "EpConform-Activities")]
sealed class ActivitySource : EventSource
{
    public static readonly ActivitySource Log = new();

    [Event(1)]
    public void RequestStart(int index) => WriteEvent(1, index);

    [Event(2)]
    public void RequestStop(int index) => WriteEvent(2, index);

    [Event(3)]
    public void QueryStart(int index) => WriteEvent(3, index);

    [Event(4)]
    public void QueryStop(int index) => WriteEvent(4, index);

    [Event(5)]
    public void Note(int index) => WriteEvent(5, index);

    [Event(6, ActivityOptions = EventActivityOptions.Disable)]
    public void UntrackedStart(int index) => WriteEvent(6, index);

    [Event(7, ActivityOptions = EventActivityOptions.Disable)]
    public void UntrackedStop(int index) => WriteEvent(7, index);
}

static class Activities
{
    static ActivitySource Log => ActivitySource.Log;

    static void StartManyChildren(int children)
    {
        Log.RequestStart(0);
        for (int i = 1; i <= children; i++)
        {
            Log.QueryStart(i);
            Log.QueryStop(i);
        }
        Log.RequestStop(0);
    }

    static async Task AcrossAwait(int requests)
    {
        await Task.WhenAll(Enumerable.Range(0, requests).Select(Serve));

        // The pool's threads have served requests, and must not be left with their ids.
        await Task.Run(() => Log.Note(-1));
    }

    static async Task Serve(int index)
    {
        Log.RequestStart(index);
        await Task.Yield();
        Log.Note(index);
        await Task.Delay(1);
        Log.Note(index);
        await Task.Run(() => Log.Note(index));
        Log.RequestStop(index);
    }

    static void Unbalanced()
    {
        Log.RequestStart(0);
        Log.RequestStart(1);
        Log.QueryStart(2);
        Log.RequestStop(3);
        Log.Note(4);
        Log.UntrackedStart(5);
        Log.UntrackedStop(6);
    }

    static void Described()
    {
        Log.Write("Job", new EventSourceOptions { Opcode = EventOpcode.Start });
        Log.Note(0);
        Log.Write("Job", new EventSourceOptions { Opcode = EventOpcode.Stop });
        Log.Note(1);
    }

    static object SetThreadActivityId(string id)
    {
        EventSource.SetCurrentThreadActivityId(new Guid(id), out Guid before);
        Log.Note(0);
        Guid elsewhere = Guid.NewGuid();
        var thread = new Thread(() => elsewhere = EventSource.CurrentThreadActivityId);
        thread.UnsafeStart();
        thread.Join();
        return new { before, now = EventSource.CurrentThreadActivityId, elsewhere };
    }
}
