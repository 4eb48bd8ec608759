// Work that one session watches, and listeners that should make no difference to it.
// fixtures/explore/matrices/bystanders.yaml tries every combination.
using System.Diagnostics;
using System.Diagnostics.Metrics;
using System.Diagnostics.Tracing;
using System.Reflection.Emit;
using System.Runtime.CompilerServices;

/// <summary>Every kind of event tells the round of work that it belongs to.</summary>
static class Watched
{
    static readonly List<IDisposable> kept = new();
    static WatchedSource? source;
    static DiagnosticListener? diagnostics;
    static ActivitySource? activities;
    static volatile int round;

    static void Create()
    {
        source = new WatchedSource();
        diagnostics = new DiagnosticListener("EpConform.Watched");
        activities = new ActivitySource("EpConform.Watched");
        var meter = new Meter("EpConform.Watched");
        meter.CreateObservableGauge("round", () => round);
        kept.AddRange(new IDisposable[] { meter, new PollingCounter("round", source, () => round) });
    }

    static void Work(int number)
    {
        round = number;
        Thread.Sleep(20);
        source!.Round(number);
        diagnostics!.Write($"Round{number}", new { number });
        activities!.StartActivity($"Round{number}")?.Dispose();
        try
        {
            throw new InvalidOperationException($"Round{number}");
        }
        catch (InvalidOperationException)
        {
        }
        if (!RuntimeFeature.IsDynamicCodeSupported)
            return;
        var method = new DynamicMethod($"Round{number}", null, null);
        method.GetILGenerator().Emit(OpCodes.Ret);
        method.CreateDelegate<Action>()();
    }
}

[EventSource(Name = "EpConform-Watched")]
sealed class WatchedSource : EventSource
{
    [Event(1, Level = EventLevel.Informational)]
    public void Round(int number) => WriteEvent(1, number);
}

/// <summary>Enables one source and ignores its events, as an exporter of metrics or logs does with those that it does not know.</summary>
sealed class Bystander : EventListener
{
    static Bystander? present;

    static void Arrive(string provider, int level, string interval)
    {
        present = new Bystander();
        Dictionary<string, string?>? arguments = interval == "" ? null : new() { ["EventCounterIntervalSec"] = interval };
        present.EnableEvents(EventSource.GetSources().Single(source => source.Name == provider), (EventLevel)level, (EventKeywords)3, arguments);
    }

    static void Leave() => present!.Dispose();
}
