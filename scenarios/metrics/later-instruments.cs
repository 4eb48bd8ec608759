using System.Diagnostics.Metrics;

/// <summary>What .NET 6 lacks. These are apart from meters.cs, which must be compiled against .NET 6.</summary>
static class LaterInstruments
{
    static readonly Meter meter = new("EpConform.Later");

    static void UpAndDown()
    {
        meter.CreateUpDownCounter<int>("queue").Add(-4);
        int depth = 100;
        meter.CreateObservableUpDownCounter("depth", () => depth -= 3);
    }

    static void Gauge() => meter.CreateGauge<double>("speed").Record(4.5);

    static void TaggedInstrument()
    {
        var tagged = new Meter("EpConform.Later", "2.0", new KeyValuePair<string, object?>[] { new("site", "north") });
        tagged.CreateCounter<int>("hits", null, null, new KeyValuePair<string, object?>[] { new("kind", "test") }).Add(1);
    }
}
