static class Pool
{
    static bool SetLimits(int fewest, int most) =>
        ThreadPool.SetMinThreads(1, 1) && ThreadPool.SetMaxThreads(most, 77) && ThreadPool.SetMinThreads(fewest, 5);

    /// <summary>Queues items that end only once all of them run.</summary>
    static void OccupyWorkers(int items)
    {
        var allRunning = new Barrier(items + 1);
        for (int i = 0; i < items; i++)
            ThreadPool.QueueUserWorkItem(_ => allRunning.SignalAndWait());
        allRunning.SignalAndWait();
    }
}
