using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

/// <summary>Loads, compiles, throws and collects, so that both the trace and a profiler or listener have something to report.</summary>
static class Workload
{
    static readonly List<object> kept = [];
    static volatile object? latest;

    static void Run()
    {
        latest = new SortedSet<long> { 3, 1, 2 }.Select(number => (number, number.ToString())).ToList();
        AssemblyBuilder.DefineDynamicAssembly(new AssemblyName("Emitted"), AssemblyBuilderAccess.Run).DefineDynamicModule("Emitted");
        var thread = new Thread(Throw);
        thread.Start();
        thread.Join();
        Allocate();
        GC.Collect(0);
        GC.Collect(1);
        Allocate();
        GC.Collect(2, GCCollectionMode.Forced, blocking: true, compacting: true);
    }

    static void Throw()
    {
        foreach (int depth in new[] { 0, 2 })
        {
            try
            {
                Fail(depth);
            }
            catch (Exception problem) when (problem.Message != "")
            {
                latest = problem;
            }
        }
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Fail(int depth)
    {
        try
        {
            if (depth == 0)
                throw new FormatException($"Größe \"{kept.Count}\"", latest as Exception);
            Fail(depth - 1);
        }
        finally
        {
            kept.Add(depth);
        }
    }

    // Every other object dies, so that there are gaps to close.
    static void Allocate()
    {
        for (int i = 0; i < 100; i++)
        {
            latest = new byte[100 + i];
            kept.Add(new object[] { kept, new byte[i] });
        }
        kept.Add(GCHandle.Alloc(new byte[10], GCHandleType.Pinned));
        kept.Add(GC.AllocateArray<byte>(3000, pinned: true));
        kept.Add(GC.AllocateUninitializedArray<byte>(40 << 20));
    }
}
