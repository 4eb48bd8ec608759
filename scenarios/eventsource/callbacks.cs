using System.Diagnostics.Tracing;

[EventSource(Name = "EpConform-Commanded")]
sealed class CommandedSource : EventSource
{
    public static volatile Action<CommandedSource>? OnEnable;

    [Event(1)]
    public void Tick(int index) => WriteEvent(1, index);

    protected override void OnEventCommand(EventCommandEventArgs command)
    {
        if (command.Command == EventCommand.Enable)
            OnEnable?.Invoke(this);
    }
}

static class Callbacks
{
    static readonly SemaphoreSlim called = new(0);
    static CommandedSource? source;

    static void Create(string action)
    {
        CommandedSource.OnEnable = enabled =>
        {
            try
            {
                Act(action, enabled);
            }
            finally
            {
                called.Release();
            }
        };
        source = new CommandedSource();
    }

    static void Act(string action, CommandedSource enabled)
    {
        if (action == "throw")
            throw new FormatException("thrown by the callback");
        if (action == "create")
            new EventSource("EpConform-Made").Write("Made");
        if (action == "collect")
            GC.Collect();
        if (action == "block")
        {
            // Another thread must be able to write, and to collect, while this one waits.
            var other = new Thread(() =>
            {
                enabled.Tick(-2);
                GC.Collect();
            });
            other.Start();
            other.Join();
        }
        enabled.Tick(-1);
    }

    static bool AwaitCall() => called.Wait(10_000);

    static bool Write(int index)
    {
        source!.Tick(index);
        return source.IsEnabled();
    }

    static void Dispose() => source!.Dispose();

    static void WriteFromTwoOfOneName()
    {
        var second = new CommandedSource();
        source!.Tick(0);
        second.Tick(1);
        second.Dispose();
        source.Tick(2);
    }
}
