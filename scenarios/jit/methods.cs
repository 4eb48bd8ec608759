using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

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

    [MethodImpl(MethodImplOptions.NoInlining | MethodImplOptions.AggressiveOptimization)]
    public static int Inliner(int number) => Tiny(number) + Refusing(number) + 1;

    public static int Tiny(int number) => number + 1;

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static int Refusing(int number) => number + 2;

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    public static int TailCaller(int number) => Refusing(number + 1);

    // The callee is given an address in the caller's frame, which therefore must stay.
    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    public static int Lender(int number) => Borrower(ref number);

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static int Borrower(ref int number) => number++;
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

    /// <summary>Calls a method more often than tiering waits for, and gives the compiler's thread a turn.</summary>
    static object Heat()
    {
        for (int i = 0; i < 3000; i++)
            Subjects.Hot(i);
        Thread.Sleep(10);
        return Describe(typeof(Subjects).GetMethod(nameof(Subjects.Hot))!);
    }

    static object Spin(int rounds)
    {
        Subjects.Loop(rounds);
        return Describe(typeof(Subjects).GetMethod(nameof(Subjects.Loop))!);
    }

    static ulong CallPrecompiled()
    {
        MethodInfo method = typeof(System.Globalization.ISOWeek).GetMethod("GetWeeksInYear")!;
        method.CreateDelegate<Func<int, int>>()(2020);
        return Address(method.MethodHandle.Value);
    }

    static void EmitAndDrop(string name)
    {
        WeakReference method = Emit(name);

        // Two finalizers must run, one after the other, once the method is unreachable.
        for (int quiet = 0; quiet < 3; quiet += method.IsAlive ? 0 : 1)
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static WeakReference Emit(string name)
    {
        var method = new DynamicMethod(name, typeof(int), Type.EmptyTypes);
        ILGenerator code = method.GetILGenerator();
        code.Emit(OpCodes.Ldc_I4_7);
        code.Emit(OpCodes.Ret);
        method.CreateDelegate<Func<int>>()();
        return new WeakReference(method, trackResurrection: true);
    }

    static object Describe(MethodInfo method) => new
    {
        id = Address(method.MethodHandle.Value),
        token = method.MetadataToken,
        size = method.GetMethodBody()!.GetILAsByteArray()!.Length,
    };

    static ulong Address(nint pointer) => (nuint)pointer;
}

/// <summary>Calls that need a stub, through a native pointer to a method of our own, so that no system library is needed.</summary>
static class Interop
{
    delegate int Measure([MarshalAs(UnmanagedType.LPStr)] string text);

    [UnmanagedCallersOnly]
    static unsafe int FirstByte(byte* text) => *text;

    static unsafe int CallNative() =>
        Marshal.GetDelegateForFunctionPointer<Measure>((nint)(delegate* unmanaged<byte*, int>)&FirstByte)("A");

    [DllImport("epconform-absent")]
    static extern int First([MarshalAs(UnmanagedType.LPStr)] string text, short marker);

    [DllImport("epconform-absent")]
    static extern int Second([MarshalAs(UnmanagedType.LPStr)] string text, short marker);

    // The stub is made before the library is looked for.
    static void Import()
    {
        foreach (Func<string, short, int> call in new[] { First, (Func<string, short, int>)Second })
        {
            try
            {
                call("", 0);
            }
            catch (DllNotFoundException)
            {
            }
        }
    }
}
