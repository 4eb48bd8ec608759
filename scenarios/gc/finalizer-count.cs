using System.Runtime.CompilerServices;

static class FinalizerCount
{
    static int finalized;

    static object Collect()
    {
        GC.Collect();
        GC.WaitForPendingFinalizers();
        return new { finalized };
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static ulong AbandonPair()
    {
        var first = new Suppressor();
        first.Other = new Suppressor { Other = first };
        return TypeId(first);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static ulong AbandonThread() => TypeId(new Thread(() => { }));

    static ulong TypeId(object instance) => (ulong)(nuint)(nint)instance.GetType().TypeHandle.Value;

    sealed class Suppressor
    {
        public Suppressor? Other;

        ~Suppressor()
        {
            finalized++;
            GC.SuppressFinalize(Other!);
        }
    }
}
