// Each of these returns "stuck" where the runtime deadlocks, well before the harness's deadline.
using System.Diagnostics.Metrics;
using System.Diagnostics.Tracing;

sealed class CallbackListener : EventListener
{
    public const string Runtime = "Microsoft-Windows-DotNETRuntime";

    [ThreadStatic] public static Action<EventListener, EventSource>? OnRuntimeSource;

    protected override void OnEventSourceCreated(EventSource source)
    {
        if (source.Name == Runtime)
            OnRuntimeSource?.Invoke(this, source);
    }
}

[EventSource(Name = "EpConform-Quitter")]
sealed class SelfDisposingSource : EventSource
{
    protected override void OnEventCommand(EventCommandEventArgs command)
    {
        if (command.Command != EventCommand.Enable)
            return;
        try
        {
            Dispose();
        }
        catch (InvalidOperationException)
        {
        }
        Deadlocks.Returned.Set();
    }
}

static class Deadlocks
{
    const int NoProgressTimeoutMs = 3000;

    public static readonly ManualResetEventSlim Returned = new();
    static SelfDisposingSource? quitter;
    static Meter? meter;
    static int progress;

    static Thread Start(Action work)
    {
        var thread = new Thread(() => work()) { IsBackground = true };
        thread.Start();
        return thread;
    }

    static string Await(params Thread[] threads)
    {
        foreach (Thread thread in threads)
        {
            for (int before = progress; !thread.Join(NoProgressTimeoutMs); before = progress)
            {
                if (progress == before)
                    return "stuck";
            }
        }
        return "done";
    }

    static void CreateQuitter() => quitter = new SelfDisposingSource();

    static string AwaitReturn() => Await(Start(Returned.Wait));

    static string CreateSource() => Await(Start(() => new EventSource("EpConform-Passing").Dispose()));

    /// <summary>Returns once a collection of metrics has begun. That waits, and then creates an EventSource.</summary>
    static void BeginSlowCollection()
    {
        var began = new ManualResetEventSlim();
        meter = new Meter("EpConform.Slow");
        meter.CreateObservableGauge("slow", () =>
        {
            began.Set();
            Thread.Sleep(300);
            new EventSource("EpConform-Passing").Dispose();
            Returned.Set();
            return 1;
        });
        began.Wait();
    }

    static string ListenDuringFirstTask() => Await(Start(() =>
    {
        CallbackListener.OnRuntimeSource = (listener, source) =>
        {
            Start(() => Task.Run(() => { }));
            Thread.Sleep(300);
            listener.EnableEvents(source, EventLevel.Error, (EventKeywords)1);
        };
        new CallbackListener().Dispose();
    }));

    static string ListenOnFourThreads()
    {
        // The first task of a process can deadlock for another reason.
        Task.Run(() => { }).Wait();
        return Await(Enumerable.Range(0, 4).Select(_ => Start(() =>
        {
            CallbackListener.OnRuntimeSource = (listener, source) => listener.EnableEvents(source, EventLevel.Error, (EventKeywords)1);
            // Sessions end some time after their listeners, and a process may have 64.
            for (int i = 0; i < 7; i++, Interlocked.Increment(ref progress))
                new CallbackListener().Dispose();
        })).ToArray());
    }
}
