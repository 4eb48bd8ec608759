using System.Runtime;

static class HeapStatistics
{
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
}
