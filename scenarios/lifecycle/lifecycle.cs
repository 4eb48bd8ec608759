// Does one action in one place, such as disposing a listener inside a counter's callback.
// fixtures/explore/matrices/lifecycles.yaml tries every combination.
using System.Diagnostics;
using System.Diagnostics.Metrics;
using System.Diagnostics.Tracing;
using System.Reflection.Emit;
using System.Runtime.CompilerServices;
using System.Runtime.Loader;

/// <summary>The steps. A wait has no limit, so that only the harness decides what is a hang.</summary>
static class Lifecycle
{
    [ThreadStatic] static bool isActing;
    static readonly ManualResetEventSlim finished = new();
    static string action = "", concurrentAction = "";
    static int runsLeft, unfinished = 1;
    static volatile string outcome = "done";

    public static string Place { get; private set; } = "";

    /// <summary>Sets the action and its place. Another thread starts the concurrent action just before, so that their locks can conflict.</summary>
    static void Choose(string place, string chosenAction, string chosenConcurrentAction)
    {
        (action, concurrentAction, runsLeft) = (chosenAction, chosenConcurrentAction == "same" ? chosenAction : chosenConcurrentAction, 1);
        Place = place;
    }

    /// <summary>The framework makes its own sources in static constructors, which can deadlock with any callback.</summary>
    static void WarmUp()
    {
        EventSource.SetCurrentThreadActivityId(EventSource.CurrentThreadActivityId);
        _ = ThreadPool.PendingWorkItemCount;
        Actions.Do("rent-array");
    }

    static void Create() => IgnoreExpectedExceptions(Instances.Create);

    static void Trigger() => IgnoreExpectedExceptions(() => Places.Trigger(Place));

    static string Finish() => FinishWithin(Timeout.Infinite);

    static string FinishWithin(int ms) => finished.Wait(ms) ? outcome : "stuck";

    /// <summary>Every callback calls this with its name. The chosen one runs the action, once.</summary>
    public static void ActIfAt(string place)
    {
        if (place != Place)
            return;
        // As in a callback that uses an assembly, this happens again if the callback is re-entered.
        if (action == "load-assembly")
            Actions.LoadAssembly();
        if (isActing || Interlocked.Exchange(ref runsLeft, 0) == 0)
            return;
        if (concurrentAction != "none")
        {
            Interlocked.Increment(ref unfinished);
            Actions.Start(() => Act(concurrentAction));
            Thread.Sleep(50);
        }
        Act(action);
    }

    /// <summary>For places with no callback, where it may happen on many threads and many times.</summary>
    public static void Repeat(int times)
    {
        for (int i = 0; i < times; i++)
            IgnoreExpectedExceptions(() => Attempt(action));
    }

    static void Act(string name)
    {
        isActing = true;
        try
        {
            Attempt(name);
        }
        finally
        {
            isActing = false;
            if (Interlocked.Decrement(ref unfinished) == 0)
                finished.Set();
        }
    }

    static void Attempt(string name)
    {
        try
        {
            Actions.Do(name);
        }
        catch (Exception problem) when (problem is not DeliberateException)
        {
            // A library may refuse what comes at a bad time, but any other exception means that its state is corrupt.
            bool isRefusal = problem is InvalidOperationException or ArgumentException or EventSourceException && !problem.StackTrace!.Contains("Enumerator");
            if (!isRefusal)
                outcome = problem.GetType().Name;
        }
    }

    public static void IgnoreExpectedExceptions(Action work)
    {
        try
        {
            work();
        }
        catch (Exception problem) when (problem.GetBaseException() is DeliberateException or ObjectDisposedException)
        {
        }
    }
}

sealed class DeliberateException : Exception;

/// <summary>One of each object that has a callback. None is created in a static constructor, which would add a lock of its own.</summary>
static class Instances
{
    public static Source? Source;
    public static Listener? Listener;
    public static DiagnosticCounter? Counter;
    public static Meter? Meter;
    public static Counter<int>? Instrument;
    public static MeterListener? MeterListener;
    public static DiagnosticListener? Diagnostics;
    public static ActivitySource? Activities;
    public static readonly Dictionary<string, string?> Interval = new() { ["EventCounterIntervalSec"] = "1" };

    public static void Create()
    {
        Listener = new Listener();
        Source = new Source();
        Source.EventCommandExecuted += (_, _) => Lifecycle.ActIfAt("command-executed");
        Counter = Lifecycle.Place == "incrementing-counter"
            ? new IncrementingPollingCounter("polled", Source, () => Polled("incrementing-counter"))
            : new PollingCounter("polled", Source, () => Polled("polling-counter"));
        Meter = new Meter("EpConform.Lifecycle");
        Instrument = Meter.CreateCounter<int>("counted");
        Meter.CreateObservableGauge("observed", () => Polled("observable-gauge"));
        Activities = new ActivitySource("EpConform.Lifecycle");
        Diagnostics = new DiagnosticListener("EpConform.Lifecycle");
    }

    static double Polled(string place)
    {
        Lifecycle.ActIfAt(place);
        return 1;
    }
}

[EventSource(Name = "EpConform-Lifecycle")]
sealed class Source : EventSource
{
    [Event(1)]
    public void Tick(int index) => WriteEvent(1, index);

    protected override void OnEventCommand(EventCommandEventArgs command)
    {
        Instances.Source = this;
        bool isFromListener = Places.IsListenerCommand;
        if (command.Command == EventCommand.Enable)
            Lifecycle.ActIfAt(isFromListener ? "listener-enables" : "session-enables");
        else if (command.Command == EventCommand.Disable)
            Lifecycle.ActIfAt(isFromListener ? "listener-leaves" : "session-disables");
    }

    protected override void Dispose(bool disposing)
    {
        Lifecycle.ActIfAt("source-disposed");
        base.Dispose(disposing);
    }
}

sealed class Listener : EventListener
{
    protected override void OnEventSourceCreated(EventSource source)
    {
        if (source is Source created)
        {
            Instances.Source = created;
            Lifecycle.ActIfAt("source-created");
        }
        else if (Lifecycle.Place == "any-event" || (Lifecycle.Place == "runtime-event" && source.Name == RuntimeListener.Provider))
        {
            EnableEvents(source, EventLevel.Informational, Lifecycle.Place == "any-event" ? EventKeywords.All : (EventKeywords)1);
        }
    }

    protected override void OnEventWritten(EventWrittenEventArgs written)
    {
        // By then every source is enabled.
        if (Instances.Diagnostics != null)
            Lifecycle.ActIfAt("any-event");
        Lifecycle.ActIfAt(written.EventSource.Name == RuntimeListener.Provider ? "runtime-event"
            : written.EventName == "EventCounters" ? "counter-event" : "event-written");
    }
}

sealed class QuietListener : EventListener;

sealed class RuntimeListener : EventListener
{
    public const string Provider = "Microsoft-Windows-DotNETRuntime";
    const EventKeywords GCAndExceptions = (EventKeywords)0x8001;

    protected override void OnEventSourceCreated(EventSource source)
    {
        if (source.Name == Provider)
            EnableEvents(source, EventLevel.Informational, GCAndExceptions);
    }
}

/// <summary>The actions. Each leaves nothing behind, so that it can also be repeated in search of leaks.</summary>
static class Actions
{
    static RuntimeListener? keptListener;
    static int sources;

    public static Thread Start(Action work)
    {
        var thread = new Thread(() => Lifecycle.IgnoreExpectedExceptions(work)) { IsBackground = true };
        thread.Start();
        return thread;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static void LoadAssembly() => System.Web.HttpUtility.HtmlEncode("<");

    static void KeepRuntimeListener() => keptListener ??= new RuntimeListener();

    static EventSource NewSource() => new($"EpConform-Passing-{Interlocked.Increment(ref sources) % 10_000:D4}");

    public static void Do(string name) => Find(name)();

    static Action Find(string name) => name switch
    {
        "nothing" => () => { },
        "write" => () => Instances.Source?.Tick(1),
        "write-described" => () => Instances.Source?.Write("Described", new { index = 1 }),
        "create-source" => CreateSource,
        "recreate-source" => () => new EventSource("EpConform-Again").Dispose(),
        "drop-source" => () => NewSource(),
        "dispose-source" => () => Instances.Source?.Dispose(),
        "create-listener" => CreateListener,
        "dispose-listener" => () => Instances.Listener?.Dispose(),
        "enable" => () => Instances.Listener?.EnableEvents(Instances.Source!, EventLevel.Verbose, EventKeywords.All, Instances.Interval),
        "disable" => () => Instances.Listener?.DisableEvents(Instances.Source!),
        "listen-to-runtime" => ListenToRuntime,
        "create-counter" => () => new EventCounter("passing", Instances.Source!).Dispose(),
        "create-counted-source" => CreateCountedSource,
        "dispose-counter" => () => Instances.Counter?.Dispose(),
        "measure" => () => Instances.Instrument?.Add(1),
        "create-meter" => CreateMeter,
        "create-instrument" => () => Instances.Meter?.CreateCounter<int>("again"),
        "dispose-meter" => () => Instances.Meter?.Dispose(),
        "listen-to-meters" => ListenToMeters,
        "dispose-meter-listener" => () => Instances.MeterListener?.Dispose(),
        "start-activity" => () => Instances.Activities?.StartActivity("Passing")?.Dispose(),
        "create-diagnostic-listener" => CreateDiagnosticListener,
        "dispose-diagnostic-listener" => () => Instances.Diagnostics?.Dispose(),
        "throw" => () => throw new DeliberateException(),
        "block" => () => Thread.Sleep(20),
        "load-assembly" => LoadAssembly,
        "compile" => Compile,
        "define-type" => DefineType,
        "unload" => Unload,
        "allocate" => () => GC.KeepAlive(new byte[100_000]),
        "collect" => GC.Collect,
        "run-thread" => () => Start(() => throw new DeliberateException()).Join(),
        "queue-work" => () => Task.Run(() => { }),
        "rent-array" => () => System.Buffers.ArrayPool<long>.Shared.Return(System.Buffers.ArrayPool<long>.Shared.Rent(1)),
        "run-task" => () => Task.Run(() => { }).Wait(),
        _ => throw new NotSupportedException($"there is no action '{name}'"),
    };

    static void Compile()
    {
        var method = new DynamicMethod("Passing", null, null);
        method.GetILGenerator().Emit(OpCodes.Ret);
        method.CreateDelegate<Action>()();
    }

    static void DefineType()
    {
        ModuleBuilder module = AssemblyBuilder.DefineDynamicAssembly(new("Passing"), AssemblyBuilderAccess.RunAndCollect).DefineDynamicModule("Passing");
        Activator.CreateInstance(module.DefineType("Passing").CreateType()!);
    }

    /// <summary>A copy of this assembly makes an EventSource, and is unloaded by a later GC.</summary>
    static void Unload()
    {
        var context = new AssemblyLoadContext("passing", isCollectible: true);
        context.LoadFromAssemblyPath(typeof(Actions).Assembly.Location).GetType(nameof(Actions))!.GetMethod(nameof(Do))!.Invoke(null, ["create-source"]);
        context.Unload();
    }

    static void CreateSource()
    {
        using EventSource source = NewSource();
        source.Write("Described", new { index = 1 });
    }

    static void CreateCountedSource()
    {
        using EventSource source = NewSource();
        using var counter = new PollingCounter("passing", source, () => 1);
    }

    static void CreateListener()
    {
        using var listener = new QuietListener();
        listener.EnableEvents(Instances.Source!, EventLevel.Verbose);
    }

    static void ListenToRuntime()
    {
        new RuntimeListener().Dispose();
        // Its session ends on a thread that sleeps for 10 ms. Faster rounds would pile sessions up, and look like a leak.
        Thread.Sleep(15);
    }

    static void CreateMeter()
    {
        using var meter = new Meter("EpConform.Lifecycle");
        meter.CreateCounter<int>("passing").Add(1);
    }

    static void ListenToMeters()
    {
        using var listener = new MeterListener { InstrumentPublished = (instrument, self) => self.EnableMeasurementEvents(instrument) };
        listener.Start();
    }

    static void CreateDiagnosticListener()
    {
        using var listener = new DiagnosticListener("EpConform.Lifecycle");
        listener.Write("Passing", new { index = 1 });
    }
}

/// <summary>Repeats an action on two threads, while the scenario starts and stops sessions.</summary>
static class Race
{
    static Thread[] threads = [];
    static volatile bool isOver;

    static void Begin(string action) => threads = [Actions.Start(() => Repeat(action)), Actions.Start(() => Repeat(action))];

    static void End()
    {
        isOver = true;
        Array.ForEach(threads, thread => thread.Join());
    }

    static void Repeat(string action)
    {
        for (int round = 1; !isOver; round++)
        {
            Lifecycle.IgnoreExpectedExceptions(() => Actions.Do(action));
            if (round % 100 > 0)
                continue;
            // What was dropped is freed during the race too.
            GC.Collect();
            // A process cannot exit while its finalizers fall ever further behind.
            GC.WaitForPendingFinalizers();
            Thread.Sleep(1);
        }
    }
}

/// <summary>Makes the runtime call the chosen callback.</summary>
static class Places
{
    [ThreadStatic] public static bool IsListenerCommand;

    static void ActHere() => Lifecycle.IgnoreExpectedExceptions(() => Lifecycle.ActIfAt(Lifecycle.Place));

    /// <summary>A place that is not here is reached by the session, or as the subjects are created.</summary>
    public static void Trigger(string place)
    {
        Action? trigger = place switch
        {
            "main-thread" => ActHere,
            "several-threads" => OnSeveralThreads,
            "thread-pool" => () => ThreadPool.QueueUserWorkItem(_ => ActHere()),
            "static-constructor" => () => RuntimeHelpers.RunClassConstructor(typeof(Initialized).TypeHandle),
            "finalizer" => InFinalizer,
            "first-chance-exception" => InFirstChanceHandler,
            "assembly-resolve" => InResolveHandler,
            "process-exit" => () => AppDomain.CurrentDomain.ProcessExit += (_, _) => ActHere(),
            "during-exit" => () => Actions.Start(() => Lifecycle.Repeat(int.MaxValue)),
            "source-disposed" => () => Instances.Source?.Dispose(),
            "listener-enables" or "listener-leaves" or "event-written" or "counter-event" => UseListener,
            "runtime-event" or "any-event" => GC.Collect,
            "payload-getter" => () => Instances.Source?.Write("Described", new Payload()),
            "instrument-published" or "measurement" or "measurements-completed" => UseMeterListener,
            "tag-to-string" => () => Instances.Instrument?.Add(1, new KeyValuePair<string, object?>("tag", new Payload())),
            "bridge-getter" => () => Instances.Diagnostics?.Write("Bridged", new Payload()),
            "diagnostic-observer" => () => DiagnosticListener.AllListeners.Subscribe(new Observer()),
            "activity-started" => UseActivityListener,
            _ => null,
        };
        trigger?.Invoke();
    }

    static void OnSeveralThreads()
    {
        var barrier = new Barrier(4);
        Thread[] threads = new Thread[barrier.ParticipantCount];
        for (int i = 0; i < threads.Length; i++)
        {
            threads[i] = Actions.Start(() =>
            {
                barrier.SignalAndWait();
                Lifecycle.Repeat(10);
            });
        }
        Array.ForEach(threads, thread => thread.Join());
        ActHere();
    }

    static void InFinalizer()
    {
        Actions.Start(() => _ = new Finalized()).Join();
        GC.Collect();
    }

    static void InFirstChanceHandler()
    {
        AppDomain.CurrentDomain.FirstChanceException += (_, _) => ActHere();
        throw new DeliberateException();
    }

    static void InResolveHandler()
    {
        AppDomain.CurrentDomain.AssemblyResolve += (_, _) =>
        {
            ActHere();
            return null;
        };
        Type.GetType("Missing, EpConform.Missing");
    }

    static void UseListener()
    {
        IsListenerCommand = true;
        Actions.Do("enable");
        Instances.Source?.Tick(1);
        if (Lifecycle.Place == "listener-leaves")
            Instances.Listener?.DisableEvents(Instances.Source!);
        IsListenerCommand = false;
    }

    static void UseMeterListener()
    {
        Instances.MeterListener = new MeterListener
        {
            InstrumentPublished = (instrument, self) =>
            {
                self.EnableMeasurementEvents(instrument);
                Lifecycle.ActIfAt("instrument-published");
            },
            MeasurementsCompleted = (_, _) => Lifecycle.ActIfAt("measurements-completed"),
        };
        Instances.MeterListener.SetMeasurementEventCallback<int>((_, _, _, _) => Lifecycle.ActIfAt("measurement"));
        Instances.MeterListener.Start();
        Actions.Do("create-meter");
    }

    static void UseActivityListener()
    {
        ActivitySource.AddActivityListener(new ActivityListener
        {
            ShouldListenTo = _ => true,
            Sample = (ref ActivityCreationOptions<ActivityContext> _) => ActivitySamplingResult.AllData,
            ActivityStarted = _ => ActHere(),
        });
        Actions.Do("start-activity");
    }

    static class Initialized
    {
        static Initialized() => ActHere();
    }

    sealed class Finalized
    {
        ~Finalized() => ActHere();
    }

    sealed class Observer : IObserver<DiagnosticListener>
    {
        public void OnNext(DiagnosticListener value) => Lifecycle.ActIfAt("diagnostic-observer");

        public void OnError(Exception error) { }

        public void OnCompleted() { }
    }

    [EventData]
    public sealed class Payload
    {
        public string Text => ToString();

        public override string ToString()
        {
            Lifecycle.ActIfAt(Lifecycle.Place);
            return "text";
        }
    }
}

/// <summary>Whether each library still works, with objects that are all new.</summary>
static class Later
{
    static readonly List<IDisposable> kept = new();

    static void Work()
    {
        var polled = new SemaphoreSlim(0);
        var observed = new SemaphoreSlim(0);
        var source = new EventSource("EpConform-Later");
        var meter = new Meter("EpConform.Later");
        var diagnostics = new DiagnosticListener("EpConform.Later");
        kept.AddRange(new IDisposable[] { source, meter, diagnostics, new PollingCounter("later", source, () => polled.Release()) });
        meter.CreateObservableGauge("later", () => observed.Release());
        source.Write("Later", new { index = 1 });
        diagnostics.Write("Later", new { index = 1 });
        // The second call of a callback comes after the event of the first.
        for (int i = 0; i < 2; i++)
        {
            polled.Wait();
            observed.Wait();
        }
    }
}
