using System.Runtime.CompilerServices;

namespace EpConform.Agent;

/// <summary>An item of the linked list that the verb `retain` keeps alive.</summary>
sealed class Node(Node? next)
{
    public readonly Node? Next = next;
}

sealed class Finalizable
{
    public static int Finalized;

    ~Finalizable() => Finalized++;
}

/// <summary>Allocations, collections and finalizers.</summary>
static class Heap
{
    [MethodImpl(MethodImplOptions.NoOptimization)]
    public static Verb[] Table() =>
    [
        new("gc", "count generation mode threads", Collect),
        new("finalize", "count", RunFinalizers),
        new("allocate", "count bytes", Allocate),
        new("retain", "count", Retain),
        new("memory", "", Measure),
    ];

    const int MaxObjects = 1_000_000;
    const int MaxArrayLength = 100_000_000;

    static Node? retained;

    // An object that is never stored could be put on the stack.
    static volatile object? latest;

    /// <summary>CoreCLR counts every collection in generation 0. Mono, which has two, counts each in one.</summary>
    public static int Collections => GC.CollectionCount(0) + (GC.MaxGeneration == 1 ? GC.CollectionCount(1) : 0);

    static Reply Collect(Request request)
    {
        int count = request.Count();
        int generation = request.Number("generation", 2, 2);
        string mode = request.Choice("mode", "blocking compacting background");
        int before = Collections;
        WorkerThreads.Run(request, () =>
        {
            for (int i = 0; i < count; i++)
                CollectOnce(generation, mode);
        });
        return Reply.Ok().With("collections", Collections - before);
    }

    static void CollectOnce(int generation, string mode)
    {
        if (mode != "background")
        {
            GC.Collect(generation, GCCollectionMode.Forced, blocking: true, compacting: mode == "compacting");
            return;
        }
        long before = GC.GetGCMemoryInfo().Index;

        // The request is dropped while the last background collection is still finishing.
        for (int collections = Collections; collections == Collections; Thread.Yield())
            GC.Collect(generation, GCCollectionMode.Forced, blocking: false);

        // While the collection runs, the index is that of the last background one, which is lower.
        while (GC.GetGCMemoryInfo().Index <= before)
            Thread.Sleep(1);
    }

    static Reply RunFinalizers(Request request)
    {
        int count = request.Number("count", MaxObjects, 1);
        int before = Finalizable.Finalized;
        DropFinalizables(count);
        GC.Collect();
        GC.WaitForPendingFinalizers();
        return Reply.Ok().With("finalized", Finalizable.Finalized - before);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void DropFinalizables(int count)
    {
        for (int i = 0; i < count; i++)
            latest = new Finalizable();
        latest = null;
    }

    static Reply Allocate(Request request)
    {
        int count = request.Count();
        int bytes = request.Number("bytes", MaxArrayLength, 1000);
        for (int i = 0; i < count; i++)
            latest = new byte[bytes];
        latest = null;
        return Reply.Ok();
    }

    static Reply Measure(Request request)
    {
        long total = GC.GetTotalMemory(forceFullCollection: true);
        // The total counts other threads' allocation contexts too. Mono has no PromotedBytes.
        long survived = GC.GetGCMemoryInfo().PromotedBytes;
        Reply reply = Reply.Ok().With("managed-memory", survived > 0 ? survived : total);
        return Native.AllocatedBytes() is long bytes ? reply.With("native-memory", bytes) : reply;
    }

    static Reply Retain(Request request)
    {
        int count = request.Number("count", MaxObjects, 1);
        retained = null;
        for (int i = 0; i < count; i++)
            retained = new Node(retained);
        return Reply.Ok();
    }
}
