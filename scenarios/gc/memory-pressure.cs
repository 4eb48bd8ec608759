static class MemoryPressure
{
    static void AddAndRemove(long bytes)
    {
        GC.AddMemoryPressure(bytes);
        GC.RemoveMemoryPressure(bytes);
    }
}
