using System.Diagnostics.Tracing;

sealed class SlowSource(string name) : EventSource(name)
{
    public static readonly ManualResetEventSlim Disabling = new();

    protected override void OnEventCommand(EventCommandEventArgs command)
    {
        if (command.Command != EventCommand.Disable || Disabling.IsSet)
            return;
        Disabling.Set();
        Thread.Sleep(1000);
    }
}

static class LateDisable
{
    // A session's callbacks come one after another, so the middle one waits for a slow one in either order.
    static readonly EventSource[] sources = { new SlowSource("EpConform-First"), new("EpConform-Middle"), new SlowSource("EpConform-Last") };

    static void Create() => GC.KeepAlive(sources[0]);

    // The runtime learns that a client has gone when it next writes to it.
    static void WriteUntilDisabled()
    {
        while (!SlowSource.Disabling.Wait(10))
            sources[0].Write("Tick");
    }

    static void WriteAfterCallbacks()
    {
        while (sources[0].IsEnabled() || sources[2].IsEnabled())
            Thread.Sleep(10);
        sources[1].Write("Tick", new { index = 1 });
    }
}
