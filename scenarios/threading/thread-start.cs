static class Threads
{
    static object StartAndJoin()
    {
        var thread = new Thread(() => { });
        thread.Start();
        thread.Join();
        return new { index = thread.ManagedThreadId };
    }
}
