static class PoolWaits
{
    static void RegisterWait(int signals)
    {
        using var signal = new AutoResetEvent(false);
        using var called = new SemaphoreSlim(0);
        RegisteredWaitHandle wait = ThreadPool.RegisterWaitForSingleObject(
            signal, (_, _) => called.Release(), null, Timeout.Infinite, executeOnlyOnce: signals == 1);
        for (int i = 0; i < signals; i++)
        {
            signal.Set();
            called.Wait();
        }
        wait.Unregister(null);
    }

    static unsafe object Pack()
    {
        var overlapped = new Overlapped();
        NativeOverlapped* packed = overlapped.Pack((_, _, _) => { }, null);
        Overlapped.Free(packed);
        return new { address = (ulong)(nuint)packed, hash = overlapped.GetHashCode() };
    }
}
