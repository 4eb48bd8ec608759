using System.Collections.Concurrent;
using System.Diagnostics.Tracing;

[EventSource(Name = "EpConform-Heard")]
sealed class ListenedSource : EventSource
{
    public static readonly ListenedSource Log = new();

    public int Disables;

    [Event(1, Level = EventLevel.Warning)]
    public void Loud(int index) => WriteEvent(1, index);

    [Event(2, Level = EventLevel.Verbose)]
    public void Quiet(int index) => WriteEvent(2, index);

    [Event(3, Level = EventLevel.Warning)]
    public void Mixed(string text, long number, Guid id, DateTime time, double ratio, bool flag) =>
        WriteEvent(3, text, number, id, time, ratio, flag);

    protected override void OnEventCommand(EventCommandEventArgs command) =>
        Disables += command.Command == EventCommand.Disable ? 1 : 0;
}

sealed class Listener : EventListener
{
    public readonly BlockingCollection<EventWrittenEventArgs> Events = [];
    public bool Throws;

    protected override void OnEventWritten(EventWrittenEventArgs written)
    {
        if (Throws)
            throw new FormatException("thrown by the listener");

        // These two are filled in on first use, from the current thread.
        GC.KeepAlive(written.OSThreadId);
        GC.KeepAlive(written.ActivityId);
        Events.Add(written);
    }
}

static class Listeners
{
    static readonly Listener listener = new();

    static EventSource Runtime => EventSource.GetSources().Single(source => source.Name == "Microsoft-Windows-DotNETRuntime");

    static void Listen(EventLevel level) => listener.EnableEvents(ListenedSource.Log, level);

    static void ListenAndThrow()
    {
        listener.Throws = true;
        Listen(EventLevel.Verbose);
    }

    static int Disable()
    {
        listener.DisableEvents(ListenedSource.Log);
        return ListenedSource.Log.Disables;
    }

    static int Dispose()
    {
        listener.Dispose();
        return ListenedSource.Log.Disables;
    }

    /// <summary>Writes one event of each level, and tells which of them the listener received.</summary>
    static string Write(int index)
    {
        ListenedSource.Log.Loud(index);
        ListenedSource.Log.Quiet(index);
        return TakeReceivedNames();
    }

    static string WriteDescribed()
    {
        ListenedSource.Log.Write("Loud", new EventSourceOptions { Level = EventLevel.Warning });
        ListenedSource.Log.Write("Quiet", new EventSourceOptions { Level = EventLevel.Verbose });
        return TakeReceivedNames();
    }

    static string TakeReceivedNames()
    {
        var names = new List<string?>();
        while (listener.Events.TryTake(out EventWrittenEventArgs? written))
            names.Add(written.EventName);
        return names.Count == 0 ? "nothing" : string.Join('+', names);
    }

    static object WriteMixed()
    {
        ListenedSource.Log.Mixed("Größe", long.MinValue, new Guid("01020304-0506-0708-090a-0b0c0d0e0f10"),
            new DateTime(2001, 2, 3, 4, 5, 6, DateTimeKind.Utc), 1.5, true);
        EventWrittenEventArgs written = listener.Events.Take();
        return new
        {
            names = string.Join(',', written.PayloadNames!),
            values = string.Join(',', written.Payload!.Select(value => value is DateTime time ? time.ToString("o") : FormattableString.Invariant($"{value}"))),
            thread = written.OSThreadId,
        };
    }

    static void ListenToRuntime(string keywords, EventLevel level) =>
        listener.EnableEvents(Runtime, level, (EventKeywords)Convert.ToInt64(keywords, 16));

    /// <summary>The runtime's events reach a listener later, on another thread.</summary>
    static object AwaitRuntimeEvent(int id, string field)
    {
        while (listener.Events.TryTake(out EventWrittenEventArgs? written, 10_000))
        {
            if (written.EventId != id)
                continue;
            int place = written.PayloadNames!.IndexOf(field);
            return new
            {
                name = written.EventName,
                thread = written.OSThreadId,
                value = place < 0 ? "absent" : written.Payload![place],
                age = (long)(DateTime.UtcNow - written.TimeStamp.ToUniversalTime()).TotalSeconds,
            };
        }
        return new { name = "nothing" };
    }

    static void RegisterWait()
    {
        using var signal = new AutoResetEvent(true);
        using var called = new SemaphoreSlim(0);
        ThreadPool.RegisterWaitForSingleObject(signal, (_, _) => called.Release(), null, Timeout.Infinite, executeOnlyOnce: true);
        called.Wait();
    }

    static void DisposeAtExit()
    {
        var second = new Listener();
        second.EnableEvents(Runtime, EventLevel.Informational, (EventKeywords)1);
        AppDomain.CurrentDomain.ProcessExit += (_, _) =>
        {
            listener.Dispose();
            GC.KeepAlive(second);
        };
    }
}
