using System.Runtime;

static class Heap
{
    const int Megabyte = 1 << 20;

    static readonly List<object> kept = [];
    static volatile object? latest;

    static void KeepLargeAndPinned(int largeMegabytes, int pinnedMegabytes)
    {
        kept.Add(new byte[largeMegabytes * Megabyte]);
        kept.Add(GC.AllocateArray<byte>(pinnedMegabytes * Megabyte, pinned: true));
    }

    // Every other object dies, so that there are gaps to close.
    static void Fragment(int count, int length)
    {
        for (int i = 0; i < count; i++)
        {
            latest = new byte[length];
            kept.Add(new byte[length]);
        }
        latest = null;
    }

    static void Collect(int generation, bool compacting) =>
        GC.Collect(generation, GCCollectionMode.Forced, blocking: true, compacting);

    static void CompactLargeObjects()
    {
        GCSettings.LargeObjectHeapCompactionMode = GCLargeObjectHeapCompactionMode.CompactOnce;
        Collect(2, compacting: true);
    }
}
