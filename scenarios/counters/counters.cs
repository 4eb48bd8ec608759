using System.Diagnostics.Tracing;

/// <summary>Counters for the scenarios. The runtime polls them on one thread, in the order of their creation.</summary>
static class Counters
{
    // An explicit static constructor makes the field initializers run before any method.
    static Counters()
    {
    }

    static readonly EventSource source = new("EpConform-Counters");
    static readonly List<DiagnosticCounter> counters = [];
    static readonly SemaphoreSlim polled = new(0);
    static Action? atNextPoll;

    // Signals each poll. It is polled first, so what its callback writes to the other counters lands in one interval.
    static readonly PollingCounter clock = new("clock", source, () =>
    {
        Interlocked.Exchange(ref atNextPoll, null)?.Invoke();
        polled.Release();
        return 0;
    });

    static string Create() => clock.Name;

    /// <summary>Waits for the next poll, and then for that many more. It times out, so that a check can say what is missing.</summary>
    static bool AwaitRounds(int rounds)
    {
        while (polled.Wait(0))
        {
        }
        return Enumerable.Range(0, rounds + 1).All(_ => polled.Wait(10_000));
    }

    static bool IsPolled(int ms)
    {
        Thread.Sleep(ms);
        while (polled.Wait(0))
        {
        }
        return polled.Wait(ms);
    }

    static void OneOfEach()
    {
        var samples = new EventCounter("samples", source) { DisplayName = "Some samples", DisplayUnits = "ms" };
        samples.AddMetadata("colour", "red");
        var steps = new IncrementingEventCounter("steps", source) { DisplayRateTimeScale = TimeSpan.FromMinutes(1) };
        counters.AddRange([samples, steps, new PollingCounter("level", source, () => -2.5)]);
        AddTotal();
        AwaitRounds(0);
        atNextPoll = () =>
        {
            // More than the ten that a counter buffers.
            for (int i = 0; i < 25; i++)
            {
                samples.WriteMetric(2);
                samples.WriteMetric(8);
                steps.Increment(3);
            }
        };
    }

    static void AddTotal()
    {
        int total = 1000;
        counters.Add(new IncrementingPollingCounter("total", source, () => total += 7));
    }

    static void WriteFromThreads(int threads, int each)
    {
        var samples = new EventCounter("samples", source);
        counters.Add(samples);
        Thread[] writers = [.. Enumerable.Range(0, threads).Select(_ => new Thread(() =>
        {
            for (int i = 0; i < each; i++)
                samples.WriteMetric(1);
        }))];
        Array.ForEach(writers, writer => writer.Start());
        Array.ForEach(writers, writer => writer.Join());
    }

    static void AddLevel(string name) => counters.Add(new PollingCounter(name, source, () => 1));

    static void AddThrowing() => counters.Add(new PollingCounter("broken", source, () => throw new FormatException("no value")));

    static void AddSourceCreator() => counters.Add(new PollingCounter("maker", source, () =>
    {
        new EventSource("EpConform-Made").Dispose();
        return 1;
    }));

    static void DisposeAdded() => counters.ForEach(counter => counter.Dispose());

    /// <summary>
    /// Adds a counter whose callback needs a lock. The lock's owner creates an EventSource before it lets go,
    /// as a static constructor may, and so needs the lock that EventSource holds while it enables a provider.
    /// </summary>
    static void AddBlocking()
    {
        int calls = 0;
        counters.Add(new IncrementingPollingCounter("blocking", source, () =>
        {
            if (calls++ == 0)
            {
                var owner = new Thread(() => new EventSource("EpConform-Made").Dispose()) { IsBackground = true };
                owner.Start();

                // Only time that it spends waiting counts, so a busy machine makes no deadlock.
                for (int waits = 0; !deadlocked && !owner.Join(10); deadlocked = waits > 150)
                    waits += owner.ThreadState.HasFlag(ThreadState.WaitSleepJoin) ? 1 : 0;
            }
            return calls;
        }));
    }

    static volatile bool deadlocked;

    static bool WasDeadlocked() => deadlocked;

    static Listener? listener;

    static void Listen(string seconds)
    {
        listener = new Listener();
        listener.EnableEvents(source, EventLevel.Verbose, EventKeywords.All, new Dictionary<string, string?> { ["EventCounterIntervalSec"] = seconds });
    }

    static bool ListenerReceivesCounters()
    {
        AwaitRounds(0);
        int before = listener!.Received;
        AwaitRounds(1);
        return listener.Received > before;
    }

    static void StopListening() => listener!.Dispose();

    sealed class Listener : EventListener
    {
        public volatile int Received;

        protected override void OnEventWritten(EventWrittenEventArgs written) => Received += written.EventName == "EventCounters" ? 1 : 0;
    }
}
