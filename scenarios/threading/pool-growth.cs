static class PoolGrowth
{
    /// <summary>Blocks a worker on a task that needs another worker.</summary>
    static void BlockOnTask()
    {
        using var done = new ManualResetEventSlim();
        ThreadPool.QueueUserWorkItem(_ =>
        {
            var inner = new TaskCompletionSource();
            ThreadPool.QueueUserWorkItem(_ => inner.SetResult());
            inner.Task.Wait();
            done.Set();
        });
        done.Wait();
    }
}
