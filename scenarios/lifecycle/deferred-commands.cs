// An EventSource keeps the commands that come while it is constructed, and replays them later.
// fixtures/explore/matrices/deferred-commands.yaml tries each moment at which a program may ask for them.
using System.Diagnostics.Tracing;

[EventSource(Name = Provider)]
sealed class CommandedSource : EventSource
{
    public const string Provider = "EpConform-Deferred";

    // The base class's constructor already calls OnEventCommand.
    public static string Moment = "";
    public static int Commands, Handled;
    public static readonly SemaphoreSlim Polled = new(0);

    DiagnosticCounter? counter;

    public CommandedSource() => AttachIfAt("constructor");

    public void AttachIfAt(string moment)
    {
        if (moment != Moment || counter != null)
            return;
        counter = new PollingCounter("deferred", this, () => Polled.Release());
        EventCommandExecuted += (_, command) => Handled += command.Command == EventCommand.Disable ? 0 : 1;
    }

    protected override void OnEventCommand(EventCommandEventArgs command)
    {
        if (command.Command != EventCommand.Enable)
            return;
        Commands++;
        AttachIfAt("command");
    }
}

sealed class CommandingListener : EventListener
{
    protected override void OnEventSourceCreated(EventSource source)
    {
        if (source.Name == CommandedSource.Provider)
            EnableEvents(source, EventLevel.Verbose, EventKeywords.All, new Dictionary<string, string?> { ["EventCounterIntervalSec"] = "2e-2" });
    }
}

static class DeferredCommands
{
    static readonly List<IDisposable> kept = new();

    static void Listen() => kept.Add(new CommandingListener());

    static void Create(string moment)
    {
        CommandedSource.Moment = moment;
        var source = new CommandedSource();
        kept.Add(source);
        source.AttachIfAt("afterwards");
    }

    /// <summary>Waits for the counter. Returns how many more Enable commands the handler has seen than OnEventCommand has.</summary>
    static int CountExtraCommands()
    {
        CommandedSource.Polled.Wait();
        // Commands run under the lock that this takes, so none is half counted.
        EventSource.GetSources();
        return CommandedSource.Handled - CommandedSource.Commands;
    }
}
