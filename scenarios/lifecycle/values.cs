// Extreme values, each written as a manifest-based or a self-describing event. The matrices of fixtures/explore choose them.
using System.Collections;
using System.Diagnostics.Metrics;
using System.Diagnostics.Tracing;

sealed class Recorder : EventListener
{
    public readonly List<EventWrittenEventArgs> Events = new();

    protected override void OnEventWritten(EventWrittenEventArgs written)
    {
        lock (Events)
            Events.Add(written);
    }
}

[EventSource(Name = "EpConform-Values")]
sealed class ValueSource<T>(EventSourceSettings settings) : EventSource(settings)
{
    [Event(1)]
    public void Value(T value, int after) => WriteEvent(1, new object?[] { value, after });
}

static class Values
{
    enum Narrow : byte { One = 1 }

    enum Wide : long { Large = long.MaxValue }

    /// <summary>Returns whether a listener got the value that was written.</summary>
    static bool Write(string route, string value) => value switch
    {
        "int" => Send(route, 7),
        "smallest-byte" => Send(route, sbyte.MinValue),
        "largest-short" => Send(route, ushort.MaxValue),
        "smallest-long" => Send(route, long.MinValue),
        "largest-long" => Send(route, ulong.MaxValue),
        "nan" => Send(route, double.NaN),
        "infinity" => Send(route, float.NegativeInfinity),
        "bool" => Send(route, true),
        "char" => Send(route, 'Ω'),
        "pointer" => Send(route, (IntPtr)(-1)),
        "guid" => Send(route, new Guid("01020304-0506-0708-090a-0b0c0d0e0f10")),
        "date" => Send(route, new DateTime(2001, 2, 3, 4, 5, 6, DateTimeKind.Utc)),
        "earliest-date" => Send(route, DateTime.MinValue),
        "narrow-enum" => Send(route, Narrow.One),
        "wide-enum" => Send(route, Wide.Large),
        "empty" => Send(route, ""),
        "null" => Send<string?>(route, null),
        "nul" => Send(route, "a\0b"),
        "separators" => Send(route, "a,b=c;d:\"e\"\\\n{0}%1<&>"),
        "surrogates" => Send(route, "😀\ud800"),
        "long-text" => Send(route, new string('x', 30_000)),
        "bytes" => Send(route, new byte[] { 1, 2, 3 }),
        "ints" => Send(route, new[] { 1, 2, 3 }),
        "no-ints" => Send(route, Array.Empty<int>()),
        "int-list" => Send(route, new List<int> { 1, 2, 3 }),
        "doubles" => Send(route, new[] { 0.5, 1.5, 2.5 }),
        "chars" => Send(route, new[] { 'a', 'Ω', 'c' }),
        "bools" => Send(route, new[] { true, false, true }),
        "guids" => Send(route, new[] { Guid.Empty, Guid.NewGuid(), Guid.Empty }),
        "dates" => Send(route, new[] { DateTime.UnixEpoch, DateTime.UnixEpoch, DateTime.UnixEpoch }),
        "enums" => Send(route, new[] { Wide.Large, Wide.Large, Wide.Large }),
        "strings" => Send(route, new[] { "a", "", "c" }),
        _ => throw new NotSupportedException($"there is no value '{value}'"),
    };

    static bool Send<T>(string route, T value)
    {
        using var listener = new Recorder();
        using EventSource source = route == "write"
            ? new EventSource("EpConform-Values")
            : new ValueSource<T>(route == "manifest" ? EventSourceSettings.EtwManifestEventFormat : EventSourceSettings.EtwSelfDescribingEventFormat);
        listener.EnableEvents(source, EventLevel.Verbose);
        try
        {
            if (source is ValueSource<T> declared)
                declared.Value(value, 1234567);
            else
                source.Write("Value", new { value, after = 1234567 });
        }
        catch (NotSupportedException)
        {
            // The program must not notice that it is traced, but that is for the scenario to say.
            return false;
        }
        object? received = listener.Events.Find(written => written.EventName == "Value")?.Payload![0];
        return IsSame(value, received);
    }

    // A listener may get an enum as its number, a null string as an empty one, and a list as any other.
    static bool IsSame(object? written, object? received) => written switch
    {
        Enum => received != null && Convert.ToInt64(received) == Convert.ToInt64(written),
        IList items => received is IList got && got.Count == items.Count && Enumerable.Range(0, items.Count).All(i => IsSame(items[i], got[i])),
        _ => Equals(received ?? "", written ?? ""),
    };
}

[EventSource(Name = "EpConform-Filters")]
sealed class FilterSource(EventSourceSettings settings, bool boxes) : EventSource(settings)
{
    public static class Keywords
    {
        public const EventKeywords Red = (EventKeywords)1, Green = (EventKeywords)2;
    }

    [Event(1, Level = EventLevel.Error, Keywords = Keywords.Red)]
    public void RedError(int index) => Send(1, index);

    [Event(2, Level = EventLevel.Verbose, Keywords = Keywords.Red)]
    public void RedVerbose(int index) => Send(2, index);

    [Event(3, Level = EventLevel.Error, Keywords = Keywords.Green)]
    public void GreenError(int index) => Send(3, index);

    [Event(4, Level = EventLevel.Error)]
    public void PlainError(int index) => Send(4, index);

    [NonEvent]
    void Send(int id, int index)
    {
        if (boxes)
            WriteEvent(id, new object[] { index });
        else
            WriteEvent(id, index);
    }
}

static class Filters
{
    /// <summary>Each event's index is a bit, so that the sum says which of them the listener got.</summary>
    static int Write(string route, EventLevel level, long keywords, bool hasWiderListener)
    {
        using Recorder listener = new(), wider = new();
        using var source = new FilterSource(
            route is "typed" or "boxed" ? EventSourceSettings.EtwManifestEventFormat : EventSourceSettings.EtwSelfDescribingEventFormat, route == "boxed");
        listener.EnableEvents(source, level, (EventKeywords)keywords);
        if (hasWiderListener)
            wider.EnableEvents(source, EventLevel.Verbose, EventKeywords.All);
        void Send(Action<int> declared, int index, EventLevel own, EventKeywords mask)
        {
            if (route == "write")
                source.Write($"Event{index}", new EventSourceOptions { Level = own, Keywords = mask }, new { index });
            else
                declared(index);
        }
        Send(source.RedError, 1, EventLevel.Error, FilterSource.Keywords.Red);
        Send(source.RedVerbose, 2, EventLevel.Verbose, FilterSource.Keywords.Red);
        Send(source.GreenError, 4, EventLevel.Error, FilterSource.Keywords.Green);
        Send(source.PlainError, 8, EventLevel.Error, EventKeywords.None);
        return listener.Events.Sum(written => (int)written.Payload![0]!);
    }
}

static class Measurements
{
    static readonly Meter meter = new("EpConform.Values"), sameNameMeter = new("EpConform.Values");
    static readonly EventSource source = new("EpConform-Values");
    static readonly List<DiagnosticCounter> counters = new();

    /// <summary>Two time series that differ only in one property each record a 4.</summary>
    static void RecordTwins(string property, string first, string second)
    {
        Counter<int> shared = meter.CreateCounter<int>("shared");
        foreach ((Meter owner, string text) in new[] { (meter, first), (sameNameMeter, second) })
        {
            string? value = text == "null" ? null : text;
            Action record = property switch
            {
                "instrument-name" => () => owner.CreateCounter<int>(text).Add(4),
                "unit" => () => meter.CreateCounter<int>("measured", value).Add(4),
                "tag-key" => () => shared.Add(4, new KeyValuePair<string, object?>(text, "value")),
                "tag-value" => () => shared.Add(4, new KeyValuePair<string, object?>("key", value)),
                "tag-list" => () => shared.Add(4, text.Split('|').Select((part, i) => new KeyValuePair<string, object?>($"k{i}", part)).ToArray()),
                _ => throw new NotSupportedException($"there is no property '{property}'"),
            };
            record();
        }
        AwaitCollection();
    }

    static void RecordNumber(string kind, double number)
    {
        void Count(EventCounter counter)
        {
            counters.Add(counter);
            counter.WriteMetric(number);
            counter.WriteMetric(number);
        }
        Action record = kind switch
        {
            "counter" => () => meter.CreateCounter<double>("awkward").Add(number),
            "histogram" => () => meter.CreateHistogram<double>("awkward").Record(number),
            "gauge" => () => meter.CreateObservableGauge("awkward", () => number),
            "observable-counter" => () => meter.CreateObservableCounter("awkward", () => number),
            "event-counter" => () => Count(new EventCounter("awkward", source)),
            "polling-counter" => () => counters.Add(new PollingCounter("awkward", source, () => number)),
            "incrementing-counter" => () => counters.Add(new IncrementingPollingCounter("awkward", source, () => number)),
            _ => throw new NotSupportedException($"there is no instrument '{kind}'"),
        };
        record();
        var polled = new SemaphoreSlim(0);
        counters.Add(new PollingCounter("plain", source, () => polled.Release()));
        AwaitTwice(polled);
        AwaitCollection();
    }

    static void AwaitCollection()
    {
        var observed = new SemaphoreSlim(0);
        meter.CreateObservableGauge("plain", () => observed.Release());
        AwaitTwice(observed);
    }

    // The second call of a callback comes after all the events of the first round.
    static void AwaitTwice(SemaphoreSlim called)
    {
        called.Wait();
        called.Wait();
    }
}
