// A subscriber gets what is published once while it is subscribed, and otherwise not at all.
// fixtures/explore/matrices/subscriptions.yaml tries each kind of subscriber with each history.
using System.Diagnostics;
using System.Diagnostics.Metrics;
using System.Diagnostics.Tracing;

abstract class Subscriber : IDisposable
{
    int received;

    public int Received => Volatile.Read(ref received);

    public bool IsOn { get; private set; }

    /// <summary>Does each of "on", "off" and "dispose" in a list with commas.</summary>
    public void Follow(string history)
    {
        foreach (string change in history.Split(',', StringSplitOptions.RemoveEmptyEntries))
        {
            Action act = change switch
            {
                "on" => On,
                "off" => Off,
                "dispose" => Dispose,
                _ => throw new NotSupportedException($"there is no change '{change}'"),
            };
            act();
            IsOn = change == "on";
        }
    }

    public abstract void Dispose();

    protected abstract void On();

    protected virtual void Off() => Dispose();

    protected void Receive() => Interlocked.Increment(ref received);
}

[EventSource(Name = "EpConform-Published")]
sealed class PublishedSource : EventSource
{
    [Event(1)]
    public void Published(int index) => WriteEvent(1, index);
}

sealed class EventSubscriber : Subscriber
{
    readonly Forwarder listener = new();
    readonly EventSource source;

    public EventSubscriber(EventSource source, Func<EventWrittenEventArgs, bool> isPublished)
    {
        this.source = source;
        listener.EventWritten += (_, written) =>
        {
            if (written.EventSource == source && isPublished(written))
                Receive();
        };
    }

    public override void Dispose() => listener.Dispose();

    // The keyword is that of the runtime's exceptions.
    protected override void On() =>
        listener.EnableEvents(source, EventLevel.Verbose, (EventKeywords)0xF000_0000_8000, new Dictionary<string, string?> { ["EventCounterIntervalSec"] = "2e-2" });

    protected override void Off() => listener.DisableEvents(source);

    sealed class Forwarder : EventListener;
}

sealed class MeterSubscriber : Subscriber
{
    readonly Instrument instrument;

    public MeterSubscriber(Instrument instrument, bool wantsCompletion)
    {
        this.instrument = instrument;
        Listener.SetMeasurementEventCallback<int>((_, _, _, _) => Receive());
        if (wantsCompletion)
            Listener.MeasurementsCompleted = (_, _) => { };
    }

    public MeterListener Listener { get; } = new();

    public override void Dispose() => Listener.Dispose();

    protected override void On() => Listener.EnableMeasurementEvents(instrument);

    protected override void Off() => Listener.DisableMeasurementEvents(instrument);
}

sealed class ActivitySubscriber(ActivitySource source) : Subscriber
{
    ActivityListener? listener;

    public override void Dispose()
    {
        listener?.Dispose();
        listener = null;
    }

    protected override void On() => ActivitySource.AddActivityListener(listener ??= new ActivityListener
    {
        ShouldListenTo = found => found == source,
        Sample = (ref ActivityCreationOptions<ActivityContext> _) => ActivitySamplingResult.AllData,
        ActivityStopped = _ => Receive(),
    });
}

sealed class DiagnosticSubscriber(DiagnosticListener source) : Subscriber, IObserver<KeyValuePair<string, object?>>
{
    IDisposable? subscription;

    public override void Dispose()
    {
        subscription?.Dispose();
        subscription = null;
    }

    public void OnNext(KeyValuePair<string, object?> value) => Receive();

    public void OnError(Exception error) { }

    public void OnCompleted() { }

    protected override void On() => subscription ??= source.Subscribe(this, (_, _, _) => true, (_, _) => Receive(), (_, _) => Receive());
}

static class Subscriptions
{
    const string Name = "EpConform.Published";

    /// <summary>A kind of subscriber. One that is `IsLate` gets its events on another thread.</summary>
    record Kind(Func<Subscriber> Create, Action<Subscriber[]> Publish, Func<bool> IsEnabled, bool IsLate = false);

    /// <summary>Returns how often each of two subscribers got one thing. The other's history lies around that of the first.</summary>
    static object Publish(string kindName, string history, string otherBefore, string otherAfter)
    {
        Kind kind = Find(kindName);
        Subscriber first = kind.Create();
        Subscriber? other = otherBefore == "absent" ? null : kind.Create();
        Subscriber[] all = other == null ? [first] : [first, other];
        other?.Follow(otherBefore);
        first.Follow(history);
        other?.Follow(otherAfter);
        kind.Publish(all);
        if (kind.IsLate)
        {
            // The wait has no limit, so that only the harness decides what is a hang.
            while (Array.Exists(all, subscriber => subscriber.IsOn && subscriber.Received == 0))
                Thread.Sleep(5);
            Thread.Sleep(50);
        }
        bool isWanted = Array.Exists(all, subscriber => subscriber.IsOn);
        return new { first = first.Received, other = other?.Received ?? 0, enabled = kind.IsEnabled() == isWanted ? "if-subscribed" : $"{!isWanted}" };
    }

    static Kind Find(string name) => name switch
    {
        "event" => OfEvents(source => source.Published(1)),
        "described" => OfEvents(source => source.Write("Published", new { index = 1 })),
        "counter" => OfCounter(),
        "runtime-event" => OfRuntime(),
        "measurement" => OfMeasurements(wantsCompletion: false),
        "completed-measurement" => OfMeasurements(wantsCompletion: true),
        "observation" => OfObservations(),
        "activity" => OfActivities(),
        "diagnostic" => OfDiagnostics(source => source.Write("Published", null)),
        "import" => OfDiagnostics(source => source.OnActivityImport(new Activity("Published"), null)),
        "export" => OfDiagnostics(source => source.OnActivityExport(new Activity("Published"), null)),
        _ => throw new NotSupportedException($"there is no kind '{name}'"),
    };

    static Kind OfEvents(Action<PublishedSource> write)
    {
        var source = new PublishedSource();
        return new(() => new EventSubscriber(source, written => written.EventName == "Published"), _ => write(source), source.IsEnabled);
    }

    static Kind OfCounter()
    {
        var source = new PublishedSource();
        var counter = new IncrementingEventCounter("published", source);
        bool HasRisen(EventWrittenEventArgs written) => written.Payload![0] is IDictionary<string, object> fields && fields["Increment"] is 1.0;
        return new(() => new EventSubscriber(source, HasRisen), _ => counter.Increment(), source.IsEnabled, IsLate: true);
    }

    static Kind OfRuntime()
    {
        EventSource source = EventSource.GetSources().Single(found => found.Name == "Microsoft-Windows-DotNETRuntime");
        void Throw(Subscriber[] _)
        {
            try
            {
                throw new InvalidOperationException(Name);
            }
            catch (InvalidOperationException)
            {
            }
        }
        return new(() => new EventSubscriber(source, written => written.Payload!.Contains(Name)), Throw, source.IsEnabled, IsLate: true);
    }

    static Kind OfMeasurements(bool wantsCompletion)
    {
        Counter<int> counter = new Meter(Name).CreateCounter<int>("published");
        return new(() => new MeterSubscriber(counter, wantsCompletion), _ => counter.Add(1), () => counter.Enabled);
    }

    static Kind OfObservations()
    {
        Instrument gauge = new Meter(Name).CreateObservableGauge("published", () => 1);
        return new(() => new MeterSubscriber(gauge, wantsCompletion: true),
            all => Array.ForEach(all, subscriber => ((MeterSubscriber)subscriber).Listener.RecordObservableInstruments()), () => gauge.Enabled);
    }

    static Kind OfActivities()
    {
        var source = new ActivitySource(Name);
        return new(() => new ActivitySubscriber(source), _ => source.StartActivity("Published")?.Dispose(), source.HasListeners);
    }

    static Kind OfDiagnostics(Action<DiagnosticListener> publish)
    {
        var source = new DiagnosticListener(Name);
        return new(() => new DiagnosticSubscriber(source), _ => publish(source), source.IsEnabled);
    }
}
