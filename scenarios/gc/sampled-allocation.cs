sealed class Small
{
    public long Number;
}

static class SampledAllocation
{
    static volatile object? latest;

    static void AllocateSmall(int count)
    {
        for (int i = 0; i < count; i++)
            latest = new Small { Number = i };
    }

    static ulong TypeHandleOfSmall() => (ulong)(nuint)(nint)typeof(Small).TypeHandle.Value;
}
