static class Pool
{
    /// <summary>The I/O completion limits, 5 and 77, are arbitrary values for the scenario to recognize.</summary>
    static bool SetLimits(int minWorkers, int maxWorkers) =>
        ThreadPool.SetMinThreads(1, 1) && ThreadPool.SetMaxThreads(maxWorkers, 77) && ThreadPool.SetMinThreads(minWorkers, 5);

    /// <summary>Queues items that end only once all of them run.</summary>
    static void OccupyWorkers(int items)
    {
        var allRunning = new Barrier(items + 1);
        for (int i = 0; i < items; i++)
            ThreadPool.QueueUserWorkItem(_ => allRunning.SignalAndWait());
        allRunning.SignalAndWait();
    }
}
