using System.Reflection.Emit;
using System.Runtime.CompilerServices;

static class DynamicMethods
{
    static void EmitAndCollect(string name)
    {
        WeakReference method = Emit(name);

        // Two finalizers must run, one after the other, once the method is unreachable.
        for (int gcsSinceDeath = 0; gcsSinceDeath < 3; gcsSinceDeath += method.IsAlive ? 0 : 1)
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
}
