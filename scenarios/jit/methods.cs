using System.Reflection;
using System.Runtime.CompilerServices;

static class Subjects
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    public static int Hot(int number) => number % 3 == 0 ? number / 3 : number + 1;

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static long Loop(int rounds)
    {
        long sum = 0;
        for (int i = 0; i < rounds; i++)
            sum += i;
        return sum;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static int Generic<TFirst, TSecond>() => 2;
}

static class Methods
{
    static object Call(string name)
    {
        MethodInfo method = typeof(Subjects).GetMethod(name)!;
        method.CreateDelegate<Func<int, int>>()(1);
        return Describe(method);
    }

    static object CallGeneric()
    {
        MethodInfo method = typeof(Subjects).GetMethod(nameof(Subjects.Generic))!.MakeGenericMethod(typeof(int), typeof(long));
        method.CreateDelegate<Func<int>>()();
        return new
        {
            id = Address(method.MethodHandle.Value),
            type = Address(typeof(Subjects).TypeHandle.Value),
            first = Address(typeof(int).TypeHandle.Value),
            second = Address(typeof(long).TypeHandle.Value),
        };
    }

    /// <summary>Calls a method more often than the call count threshold, and lets the background JIT thread run.</summary>
    static object CallUntilHot()
    {
        for (int i = 0; i < 3000; i++)
            Subjects.Hot(i);
        Thread.Sleep(10);
        return Describe(typeof(Subjects).GetMethod(nameof(Subjects.Hot))!);
    }

    static object RunLoop(int rounds)
    {
        Subjects.Loop(rounds);
        return Describe(typeof(Subjects).GetMethod(nameof(Subjects.Loop))!);
    }

    static object Describe(MethodInfo method) => new
    {
        id = Address(method.MethodHandle.Value),
        token = method.MetadataToken,
        size = method.GetMethodBody()!.GetILAsByteArray()!.Length,
    };

    static ulong Address(nint pointer) => (nuint)pointer;
}
