using System.Diagnostics.Tracing;

namespace EpConform.Agent;

[EventSource(Name = "EpConform-Marker")]
sealed class MarkerSource : EventSource
{
    public static readonly MarkerSource Log = new();

    [Event(1, Level = EventLevel.LogAlways)]
    public void Mark(string name) => WriteEvent(1, name);
}

/// <summary>A provider that remembers its callbacks.</summary>
abstract class WatchedSource : EventSource
{
    volatile int enables;
    volatile int disables;
    volatile string arguments = "";

    [NonEvent]
    public Reply Report() => Reply.Ok()
        .With("enables", enables)
        .With("disables", disables)
        .With("enabled", IsEnabled())
        .With("level", HighestLevel())
        .With("keywords", "0x" + PassingKeywords().ToString("x"))
        .With("arguments", arguments);

    // EventSource makes one callback at a time.
    protected override void OnEventCommand(EventCommandEventArgs command)
    {
        if (command.Command == EventCommand.Enable)
        {
            arguments = command.Arguments == null ? "" : Describe(command.Arguments);
            if (command.Arguments?.TryGetValue("pause-ms", out string? pause) == true && ushort.TryParse(pause, out ushort ms))
                Thread.Sleep(ms);
            enables++;
        }
        else if (command.Command == EventCommand.Disable)
        {
            disables++;
        }
    }

    static string Describe(IDictionary<string, string?> pairs)
    {
        var texts = new List<string>(pairs.Keys);
        texts.Sort(string.CompareOrdinal);
        return string.Join(';', texts.ConvertAll(key => key + "=" + pairs[key]));
    }

    // A callback is not told the level or the keywords, so these two ask the filter.
    [NonEvent]
    int HighestLevel()
    {
        EventLevel level = EventLevel.Verbose;
        while (level > EventLevel.LogAlways && !IsEnabled(level, EventKeywords.None))
            level--;
        return (int)level;
    }

    [NonEvent]
    long PassingKeywords()
    {
        long passing = 0;
        for (long bit = 1; bit != 0; bit <<= 1)
        {
            if (IsEnabled(EventLevel.LogAlways, (EventKeywords)bit))
                passing |= bit;
        }
        return passing;
    }
}

[EventSource(Name = "EpConform-Agent")]
sealed class AgentSource : WatchedSource
{
    public static readonly AgentSource Log = new();

    public static class Keywords
    {
        public const EventKeywords First = (EventKeywords)0x1;
        public const EventKeywords Second = (EventKeywords)0x2;

        // EventSource keeps the bits above this one for itself.
        public const EventKeywords Last = (EventKeywords)0x800_0000_0000;
    }

    [Event(1)]
    public void Tick(int index) => WriteEvent(1, index);

    [Event(2, Level = EventLevel.LogAlways)]
    public void Always(int index) => WriteEvent(2, index);

    [Event(3, Level = EventLevel.Critical)]
    public void Critical(int index) => WriteEvent(3, index);

    [Event(4, Level = EventLevel.Error)]
    public void Error(int index) => WriteEvent(4, index);

    [Event(5, Level = EventLevel.Warning)]
    public void Warning(int index) => WriteEvent(5, index);

    [Event(6, Level = EventLevel.Verbose)]
    public void Verbose(int index) => WriteEvent(6, index);

    [Event(7, Keywords = Keywords.First)]
    public void Red(int index) => WriteEvent(7, index);

    [Event(8, Keywords = Keywords.Second)]
    public void Green(int index) => WriteEvent(8, index);

    [Event(9, Keywords = Keywords.First | Keywords.Second)]
    public void Yellow(int index) => WriteEvent(9, index);

    [Event(10, Keywords = Keywords.Last)]
    public void High(int index) => WriteEvent(10, index);
}

[EventSource(Name = "EpConform-Late")]
sealed class LateSource : WatchedSource
{
    static LateSource? log;

    public static LateSource Log => log ??= new();

    [Event(1)]
    public void Tick(int index) => WriteEvent(1, index);
}
