using System.Buffers;
using System.Collections.Concurrent;
using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

/// <summary>A batch job that keeps the JIT, the type loader and the GC busy on several threads.</summary>
static class Compute
{
    static readonly ConcurrentDictionary<int, byte[]> cache = new();
    static readonly object totalLock = new();
    static long total;

    static async Task<object> Run(int workers, int rounds)
    {
        int[] before = CollectionCounts();
        await Task.WhenAll(Enumerable.Range(0, workers).Select(worker => Task.Run(() => Work(worker, rounds))));
        Instantiate(typeof(int));
        Instantiate(typeof(string));
        GC.Collect(2, GCCollectionMode.Forced, blocking: false);
        GC.Collect(2, GCCollectionMode.Forced, blocking: true, compacting: true);
        GC.WaitForPendingFinalizers();
        return new { finalized = Finalizable.Finalized, collections = CollectionCounts()[0] - before[0] };
    }

    /// <summary>Keeps one virtual call hot, and lets the background JIT thread run.</summary>
    static void StayHot()
    {
        IShape shape = new Square(3);
        for (int i = 0; i < 200; i++)
            total += Hot(shape);
        Thread.Sleep(10);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static long Hot(IShape shape) => shape.Area() + 1;

    static int[] CollectionCounts() => Enumerable.Range(0, 3).Select(GC.CollectionCount).ToArray();

    static async Task Work(int worker, int rounds)
    {
        Func<int, int> scale = EmitScale(worker + 2);
        for (int round = 0; round < rounds; round++)
        {
            long sum = Summarize(number => scale(number)) + Summarize(number => (number, (double)round)) + Summarize(number => $"item {number}");
            sum += AllocateEachKind((worker * rounds) + round) + Parse(round % 4 == 0 ? "many" : "7");
            lock (totalLock)
                total += sum;
            await Task.Yield();
        }
    }

    static Func<int, int> EmitScale(int factor)
    {
        var method = new DynamicMethod("Scale", typeof(int), new[] { typeof(int) });
        ILGenerator code = method.GetILGenerator();
        code.Emit(OpCodes.Ldarg_0);
        code.Emit(OpCodes.Ldc_I4, factor);
        code.Emit(OpCodes.Mul);
        code.Emit(OpCodes.Ret);
        return method.CreateDelegate<Func<int, int>>();
    }

    static long Summarize<T>(Func<int, T> make) where T : notnull, IComparable<T> =>
        Enumerable.Range(0, 100).Select(make).GroupBy(item => item.GetHashCode() & 7).Sum(group => (long)group.OrderBy(item => item).Count());

    // Short-lived, surviving, large, pinned, pooled and finalizable objects.
    static long AllocateEachKind(int round)
    {
        cache[round % 8] = new byte[round % 3 == 0 ? 1_000_000 : 40_000];
        byte[] rented = ArrayPool<byte>.Shared.Rent(5000);
        GCHandle pin = GCHandle.Alloc(rented, GCHandleType.Pinned);
        long size = GC.AllocateArray<byte>(2000, pinned: true).Length + new Finalizable().GetHashCode();
        if (round % 4 == 0)
            GC.Collect(round / 4 % 2);
        pin.Free();
        ArrayPool<byte>.Shared.Return(rented);
        return size;
    }

    static int Parse(string text)
    {
        try
        {
            return int.Parse(text);
        }
        catch (FormatException problem) when (problem.InnerException == null)
        {
            return 0;
        }
    }

    // Each level is a new type, and over a struct it needs code of its own.
    // A generic method that called itself would have NativeAOT compile level after level, without end.
    static void Instantiate(Type argument)
    {
        MethodInfo nest = Array.Find(typeof(Compute).GetMethods(BindingFlags.Static | BindingFlags.NonPublic), method => method.Name == nameof(Nest))!;
        for (int level = 0; level < 13; level++, argument = typeof(Wrapped<>).MakeGenericType(argument))
            nest.MakeGenericMethod(argument).Invoke(null, null);
    }

    static int Nest<T>() => new List<T?> { default }.Count;
}

interface IShape
{
    long Area();
}

sealed record Square(int Side) : IShape
{
    public long Area() => Side * Side;
}

record struct Wrapped<T>(T Value);

sealed class Finalizable
{
    public static int Finalized;

    ~Finalizable() => Interlocked.Increment(ref Finalized);
}
