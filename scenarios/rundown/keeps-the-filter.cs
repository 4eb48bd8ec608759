static class Allocator
{
    static volatile object? latest;

    static void AllocateForever()
    {
        for (; ; Thread.Sleep(1))
        {
            for (int i = 0; i < 10_000; i++)
                latest = new object();
        }
    }
}
