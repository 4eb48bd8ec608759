using System.Runtime.CompilerServices;

static class Segments
{
    const int Megabyte = 1 << 20;

    // From .NET 7 on, this mode gives back all the memory that it can.
    const GCCollectionMode Aggressive = (GCCollectionMode)3;

    static volatile object? latest;

    static long GrowAndShrink(int megabytes)
    {
        Grow(megabytes);
        for (int i = 0; i < 3; i++)
            GC.Collect(2, Environment.Version.Major < 7 ? GCCollectionMode.Forced : Aggressive, blocking: true, compacting: true);
        return GC.GetGCMemoryInfo().TotalCommittedBytes / Megabyte;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Grow(int megabytes)
    {
        latest = GC.AllocateUninitializedArray<byte>(megabytes * Megabyte);
        latest = null;
    }
}
