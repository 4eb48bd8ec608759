static class PoolThroughput
{
    static void QueueShortItems(int items)
    {
        using var done = new CountdownEvent(items);
        for (int i = 0; i < items; i++)
        {
            ThreadPool.QueueUserWorkItem(_ =>
            {
                Thread.Sleep(1);
                done.Signal();
            });
        }
        done.Wait();
    }
}
