// A startup hook, since the agent has already used much of the framework when its first step runs.
// One thread enables an EventSource while another first uses a part of the framework. The
// framework makes its own sources in static constructors, whose locks can conflict with EventListenersLock.
using System;
using System.Buffers;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Diagnostics;
using System.Diagnostics.Metrics;
using System.Diagnostics.Tracing;
using System.IO;
using System.Threading;
using System.Threading.Tasks;

static class StartupHook
{
    static string enabled = "";
    static Thread? other;

    public static void Initialize()
    {
        enabled = Environment.GetEnvironmentVariable("EPCONFORM_ENABLE") ?? "";
        other = new Thread(FindUse(Environment.GetEnvironmentVariable("EPCONFORM_FIRST_USE"))) { IsBackground = true };
        var listening = new Thread(Listen) { IsBackground = true };
        listening.Start();
        Await(listening);
        Await(other);
        File.WriteAllText("hook.txt", "ran;");
    }

    static ThreadStart FindUse(string? name) => name switch
    {
        "nothing" => () => { },
        "array-pool" => () => ArrayPool<byte>.Shared.Rent(1),
        "timer" => () => new Timer(_ => { }, null, int.MaxValue, Timeout.Infinite).Dispose(),
        "pool-limits" => () => ThreadPool.GetMaxThreads(out _, out _),
        "work-item" => () => ThreadPool.QueueUserWorkItem(_ => { }),
        "task" => () => Task.Run(() => { }),
        "parallel" => () => Parallel.For(0, 1, _ => { }),
        "concurrent-dictionary" => () => new ConcurrentDictionary<int, int>().Clear(),
        "activity-id" => () => EventSource.SetCurrentThreadActivityId(Guid.NewGuid()),
        "event-source" => () => new Passing().Dispose(),
        "meter" => CreateMeter,
        "diagnostic-listener" => CreateDiagnosticListener,
        "activity-source" => () => new ActivitySource("EpConform.FirstUse").Dispose(),
        "missing-assembly" => () => Type.GetType("Missing, EpConform.Missing"),
        _ => throw new NotSupportedException("EPCONFORM_FIRST_USE names nothing that the hook knows"),
    };

    static void CreateMeter() => new Meter("EpConform.FirstUse").CreateCounter<int>("counted");

    static void CreateDiagnosticListener() => new DiagnosticListener("EpConform.FirstUse").Write("Used", null);

    static void Listen()
    {
        if (enabled == "System.Diagnostics.Metrics")
            CreateMeter();
        else if (enabled == "Microsoft-Diagnostics-DiagnosticSource")
            CreateDiagnosticListener();
        else if (enabled == "EpConform-Passing")
            _ = new Passing();
        new Listener().Dispose();
    }

    // A process that uses no processor time is deadlocked. One that is only slow still uses some.
    static void Await(Thread thread)
    {
        for (TimeSpan before = ProcessorTime(); !thread.Join(2000); before = ProcessorTime())
        {
            if (ProcessorTime() - before > TimeSpan.FromMilliseconds(1))
                continue;
            Console.Error.WriteLine("The startup hook's two threads are deadlocked, so it kills the process.");
            Process.GetCurrentProcess().Kill();
        }
    }

    static TimeSpan ProcessorTime() => AppDomain.CurrentDomain.MonitoringTotalProcessorTime;

    [EventSource(Name = "EpConform-Passing")]
    sealed class Passing : EventSource
    {
        [Event(1)]
        public void Tick(int index) => WriteEvent(1, index);
    }

    sealed class Listener : EventListener
    {
        bool hasEnabled;

        // This holds EventListenersLock, as a session's command does.
        protected override void OnEventSourceCreated(EventSource source)
        {
            if (source.Name != enabled || hasEnabled)
                return;
            hasEnabled = true;
            other!.Start();
            // By then the other thread has ended, or waits for the lock.
            other.Join(300);
            EnableEvents(source, EventLevel.Informational, (EventKeywords)7, new Dictionary<string, string?>
            {
                ["EventCounterIntervalSec"] = "100",
                ["SessionId"] = "first",
                ["Metrics"] = "EpConform.FirstUse",
                ["RefreshInterval"] = "100",
                ["FilterAndPayloadSpecs"] = "EpConform.FirstUse\n[AS]*",
            });
        }
    }
}
