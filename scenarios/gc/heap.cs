using System.Runtime;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

sealed class Key;

sealed class Value;

sealed class Small
{
    public long Number;
}

static class Heap
{
    const int Megabyte = 1 << 20;

    // From .NET 7 on, this mode gives back all the memory that it can.
    const GCCollectionMode Aggressive = (GCCollectionMode)3;

    static readonly List<object> kept = [];
    static readonly ConditionalWeakTable<Key, Value> table = new();
    static volatile object? latest;

    static void Pressure(long bytes)
    {
        GC.AddMemoryPressure(bytes);
        GC.RemoveMemoryPressure(bytes);
    }

    static object Handle(GCHandleType kind)
    {
        byte[] target = GC.AllocateArray<byte>(8, pinned: true);
        GCHandle handle = GCHandle.Alloc(target, kind);

        // The lowest bit marks a pinning handle, and is no part of its address.
        ulong id = (ulong)(nuint)(nint)GCHandle.ToIntPtr(handle) & ~1UL;
        handle.Free();
        return new { id, target = AddressOf(target) };
    }

    static object CollectWhilePinned(int length)
    {
        byte[] target = new byte[length];
        GCHandle handle = GCHandle.Alloc(target, GCHandleType.Pinned);
        GC.Collect();
        ulong address = AddressOf(target);
        handle.Free();
        return new { address };
    }

    static void Keep(int largeMegabytes, int pinnedMegabytes)
    {
        kept.Add(new byte[largeMegabytes * Megabyte]);
        kept.Add(GC.AllocateArray<byte>(pinnedMegabytes * Megabyte, pinned: true));
    }

    static object CollectAndMeasure()
    {
        GC.Collect();
        GCMemoryInfo info = GC.GetGCMemoryInfo(GCKind.FullBlocking);
        return new
        {
            index = info.Index,
            gen2 = info.GenerationInfo[2].SizeAfterBytes,
            large = info.GenerationInfo[3].SizeAfterBytes,
            pinned = info.GenerationInfo[4].SizeAfterBytes,
            pins = info.PinnedObjectsCount,
            finalizable = info.FinalizationPendingCount,
            latency = (int)GCSettings.LatencyMode,
        };
    }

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

    static void AllocateSmall(int count)
    {
        for (int i = 0; i < count; i++)
            latest = new Small { Number = i };
    }

    static void AllocateForever()
    {
        for (; ; Thread.Sleep(1))
            AllocateSmall(10_000);
    }

    static ulong SmallType() => (ulong)(nuint)(nint)typeof(Small).TypeHandle.Value;

    static void Associate(int count)
    {
        for (int i = 0; i < count; i++)
        {
            var key = new Key();
            kept.Add(key);
            table.Add(key, new Value());
        }
    }

    static ulong AddressOf(object pinned) => Unsafe.As<object, nuint>(ref pinned);
}
