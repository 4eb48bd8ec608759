using System.Diagnostics.Metrics;
using Tag = System.Collections.Generic.KeyValuePair<string, object?>;

static class Meters
{
    // An explicit static constructor makes the field initializers run before any method.
    static Meters()
    {
    }

    static readonly Meter meter = new("EpConform.Metrics", "1.2.3");
    static readonly Meter other = new("EpConform.Other");
    static readonly SemaphoreSlim collected = new(0);
    static Action? atNextCollection;

    // Signals each collection. It gives no measurement, so no event. Whatever its callback records lands in one interval.
    static readonly ObservableGauge<int> clock = meter.CreateObservableGauge("clock", () =>
    {
        Interlocked.Exchange(ref atNextCollection, null)?.Invoke();
        collected.Release();
        return Array.Empty<Measurement<int>>();
    });

    static string Create() => clock.Name;

    /// <summary>Waits for the next collection, and then for that many more. It times out, so that a check can say what is missing.</summary>
    static bool AwaitCollections(int count)
    {
        while (collected.Wait(0))
        {
        }
        return Enumerable.Range(0, count + 1).All(_ => collected.Wait(10_000));
    }

    static void OneOfEach()
    {
        Counter<long> hits = meter.CreateCounter<long>("hits", "{hit}", "How many came");
        Histogram<double> sizes = meter.CreateHistogram<double>("sizes", "By");
        long total = 1000;
        meter.CreateObservableCounter("total", () => total += 7);
        meter.CreateObservableGauge("level", () => -2.5);
        other.CreateObservableGauge("unwanted", () => 1);
        atNextCollection = () =>
        {
            for (int i = 1; i <= 100; i++)
            {
                hits.Add(3);
                sizes.Record(i);
            }
        };
    }

    static void EachNumberType()
    {
        meter.CreateCounter<byte>("byte").Add(byte.MaxValue);
        meter.CreateCounter<short>("short").Add(short.MaxValue);
        meter.CreateCounter<int>("int").Add(int.MaxValue);
        meter.CreateCounter<long>("long").Add(1L << 40);
        meter.CreateCounter<float>("float").Add(0.25f);
        meter.CreateCounter<double>("double").Add(0.125);
        meter.CreateCounter<decimal>("decimal").Add(1.5m);
    }

    static void Tagged()
    {
        Counter<int> hits = meter.CreateCounter<int>("hits");
        atNextCollection = () =>
        {
            hits.Add(1);
            hits.Add(2, new Tag("a", "x"));
            hits.Add(4, new Tag("a", "x"), new Tag("b", 2));
            hits.Add(8, new Tag("b", 2), new Tag("a", "x"));
            hits.Add(16, new Tag("d", 4), new Tag("c", 3), new Tag("b", 2), new Tag("a", "Größe"));
        };
        Counter<int> alike = meter.CreateCounter<int>("alike");
        alike.Add(1, new Tag("a", "1,b=2"));
        alike.Add(5, new Tag("a", "1"), new Tag("b", "2"));
    }

    static void ManySeries(int count)
    {
        Counter<int> hits = meter.CreateCounter<int>("hits");
        Histogram<int> sizes = meter.CreateHistogram<int>("sizes");
        for (int i = 0; i < count; i++)
            sizes.Record(1, new Tag("index", i));
        for (int i = 0; i < count; i++)
            hits.Add(1, new Tag("index", i));
    }

    static void AddGauge(string name) => meter.CreateObservableGauge(name, () => 1);

    static void AddOtherGauge(string name) => other.CreateObservableGauge(name, () => 1);

    static void AddThrowing() => meter.CreateObservableGauge("broken", int () => throw new FormatException("no value"));

    static void DisposeOther() => other.Dispose();

    // In many cultures the decimal separator is a comma, and a reader cannot know which one was used.
    static void UseDecimalComma()
    {
        var culture = (System.Globalization.CultureInfo)System.Globalization.CultureInfo.InvariantCulture.Clone();
        culture.NumberFormat.NumberDecimalSeparator = ",";
        culture.NumberFormat.NumberGroupSeparator = ".";
        System.Globalization.CultureInfo.DefaultThreadCurrentCulture = culture;
    }
}
