using System.Runtime.CompilerServices;

static class Decisions
{
    [MethodImpl(MethodImplOptions.NoInlining | MethodImplOptions.AggressiveOptimization)]
    public static int Inliner(int number) => Tiny(number) + NotInlinable(number) + 1;

    public static int Tiny(int number) => number + 1;

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static int NotInlinable(int number) => number + 2;

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    public static int TailCaller(int number) => NotInlinable(number + 1);

    // The callee is given an address in the caller's frame, which therefore must stay.
    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    public static int PassesRef(int number) => TakesRef(ref number);

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static int TakesRef(ref int number) => number++;

    static void Call(string name) => typeof(Decisions).GetMethod(name)!.CreateDelegate<Func<int, int>>()(1);
}
