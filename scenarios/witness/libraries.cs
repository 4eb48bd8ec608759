using System.Buffers;
using System.Runtime.CompilerServices;

/// <summary>Uses tasks, timers, work items, array pools and switches, and returns what the program itself sees.</summary>
static class Libraries
{
    /// <summary>The tasks run one at a time on the calling thread, so that their events have one order.</summary>
    static object RunTasks()
    {
        var scheduler = new ManualScheduler();
        var signal = new TaskCompletionSource();
        Task? child = null, awaiter = null;
        var parent = new Task(() =>
        {
            child = Task.Factory.StartNew(() => throw new FormatException(), TaskCreationOptions.PreferFairness | TaskCreationOptions.AttachedToParent);
            awaiter = AwaitSignal(signal.Task);
            Task.Yield().GetAwaiter().OnCompleted(() => { });
            try
            {
                child.Wait();
            }
            catch (AggregateException)
            {
            }
        }, TaskCreationOptions.LongRunning);
        var sender = new Task(signal.SetResult);
        Task continuation = sender.ContinueWith(_ => { }, scheduler);
        parent.Start(scheduler);
        sender.Start(scheduler);
        scheduler.RunAll();
        return new
        {
            usual = TaskScheduler.Default.Id, scheduler = scheduler.Id, parent = parent.Id, child = child!.Id, signal = signal.Task.Id,
            awaiter = awaiter!.Id, sender = sender.Id, continuation = continuation.Id,
        };
    }

    static async Task AwaitSignal(Task signal) => await signal;

    static object RunLoops()
    {
        var oneThread = new ParallelOptions { MaxDegreeOfParallelism = 1 };
        int? inner = null;
        var outer = new Task(() =>
        {
            Parallel.For(3, 10, oneThread, _ => inner = Task.CurrentId);
            Parallel.Invoke(oneThread, () => { }, () => { }, () => { });
        });
        outer.RunSynchronously();
        return new { outer = outer.Id, inner };
    }

    static void FireTimer(int dueMs, int periodMs)
    {
        using var fired = new ManualResetEventSlim();
        using var timer = new Timer(_ => fired.Set(), null, dueMs, periodMs);
        fired.Wait();
    }

    static int QueueWorkItem()
    {
        var item = new WorkItem();
        ThreadPool.UnsafeQueueUserWorkItem(item, preferLocal: false);
        item.HasRun.Wait();
        return RuntimeHelpers.GetHashCode(item);
    }

    /// <summary>The pool keeps one array of each size, up to 1024.</summary>
    static object ExhaustPool()
    {
        var pool = ArrayPool<byte>.Create(maxArrayLength: 1024, maxArraysPerBucket: 1);
        byte[] pooled = pool.Rent(1000), extra = pool.Rent(1000), oversized = pool.Rent(3000);
        pool.Return(pooled);
        pool.Return(extra);
        return new { pool = pool.GetHashCode(), pooled = pooled.GetHashCode(), extra = extra.GetHashCode(), oversized = oversized.GetHashCode() };
    }

    /// <summary>The shared pool looks for arrays to release after each full GC.</summary>
    static object PollSharedPool()
    {
        ArrayPool<Guid>.Shared.Return(ArrayPool<Guid>.Shared.Rent(1));
        int before = Environment.TickCount;
        GC.Collect();
        GC.WaitForPendingFinalizers();
        return new { before, after = Environment.TickCount };
    }

    static int SetSwitch(string name)
    {
        AppContext.SetSwitch(name, true);
        return Environment.ProcessorCount;
    }

    sealed class WorkItem : IThreadPoolWorkItem
    {
        public ManualResetEventSlim HasRun { get; } = new();

        public void Execute() => HasRun.Set();
    }

    sealed class ManualScheduler : TaskScheduler
    {
        readonly Queue<Task> waiting = new();

        public void RunAll()
        {
            while (waiting.TryDequeue(out Task? task))
                TryExecuteTask(task);
        }

        protected override void QueueTask(Task task) => waiting.Enqueue(task);

        protected override bool TryExecuteTaskInline(Task task, bool wasQueued) => wasQueued && TryExecuteTask(task);

        protected override IEnumerable<Task> GetScheduledTasks() => waiting;
    }
}
