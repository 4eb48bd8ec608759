/// <summary>Known amounts of what the runtime counts.</summary>
static class Workload
{
    static readonly List<object> kept = [];

    static void Work()
    {
        for (int i = 0; i < 7; i++)
        {
            try
            {
                throw new FormatException();
            }
            catch (FormatException)
            {
            }
        }
        kept.Add(new byte[8_000_000]);
        for (int i = 0; i < 3; i++)
            GC.Collect();
        for (int i = 0; i < 2; i++)
            kept.Add(new Timer(_ => { }, null, TimeSpan.FromHours(1), Timeout.InfiniteTimeSpan));

        long before = ThreadPool.CompletedWorkItemCount;
        for (int i = 0; i < 5; i++)
            ThreadPool.QueueUserWorkItem(_ => { });
        SpinWait.SpinUntil(() => ThreadPool.CompletedWorkItemCount >= before + 5, 10_000);
    }
}
