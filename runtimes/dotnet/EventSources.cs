using System.Diagnostics.Tracing;

namespace EpConform.Agent;

/// <summary>Writes the events that mark where a scenario's steps begin and end.</summary>
[EventSource(Name = "EpConform-Marker")]
sealed class MarkerSource : EventSource
{
    public static readonly MarkerSource Log = new();

    [Event(1, Level = EventLevel.LogAlways)]
    public void Mark(string name) => WriteEvent(1, name);
}

/// <summary>An EventSource that records its OnEventCommand calls, for the verb `callbacks`.</summary>
abstract class CommandRecordingSource : EventSource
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
        .With("keywords", "0x" + EnabledKeywords().ToString("x"))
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

    // A callback is not told the level or the keywords, so these two find them with IsEnabled.
    [NonEvent]
    int HighestLevel()
    {
        EventLevel level = EventLevel.Verbose;
        while (level > EventLevel.LogAlways && !IsEnabled(level, EventKeywords.None))
            level--;
        return (int)level;
    }

    [NonEvent]
    long EnabledKeywords()
    {
        long enabled = 0;
        for (long bit = 1; bit != 0; bit <<= 1)
        {
            if (IsEnabled(EventLevel.LogAlways, (EventKeywords)bit))
                enabled |= bit;
        }
        return enabled;
    }
}

/// <summary>The events of the verb `emit`: one for each level, and one for each combination of keywords.</summary>
[EventSource(Name = "EpConform-Agent")]
sealed class AgentSource : CommandRecordingSource
{
    public static readonly AgentSource Log = new();

    public static class Keywords
    {
        public const EventKeywords Red = (EventKeywords)0x1;
        public const EventKeywords Green = (EventKeywords)0x2;

        // EventSource keeps the bits above this one for itself.
        public const EventKeywords High = (EventKeywords)0x800_0000_0000;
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

    [Event(7, Keywords = Keywords.Red)]
    public void Red(int index) => WriteEvent(7, index);

    [Event(8, Keywords = Keywords.Green)]
    public void Green(int index) => WriteEvent(8, index);

    [Event(9, Keywords = Keywords.Red | Keywords.Green)]
    public void Yellow(int index) => WriteEvent(9, index);

    [Event(10, Keywords = Keywords.High)]
    public void High(int index) => WriteEvent(10, index);
}

/// <summary>Created on first use, so that a session can start before it exists.</summary>
[EventSource(Name = "EpConform-Late")]
sealed class LateSource : CommandRecordingSource
{
    static LateSource? log;

    public static LateSource Log => log ??= new();

    [Event(1)]
    public void Tick(int index) => WriteEvent(1, index);
}
