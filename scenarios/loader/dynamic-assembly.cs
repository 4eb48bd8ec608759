using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.CompilerServices;

static class DynamicAssembly
{
    static void EmitAndUnload(string name)
    {
        WeakReference assembly = Emit(name);

        // The runtime lets go of it in stages, each of which takes a finalizer.
        for (int gcsSinceDeath = 0; gcsSinceDeath < 3; gcsSinceDeath += assembly.IsAlive ? 0 : 1)
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static WeakReference Emit(string name)
    {
        AssemblyBuilder assembly = AssemblyBuilder.DefineDynamicAssembly(new AssemblyName(name), AssemblyBuilderAccess.RunAndCollect);
        TypeBuilder builder = assembly.DefineDynamicModule(name).DefineType("Emitted", TypeAttributes.Public);
        ILGenerator code = builder.DefineMethod("Seven", MethodAttributes.Public | MethodAttributes.Static, typeof(int), Type.EmptyTypes)
            .GetILGenerator();
        code.Emit(OpCodes.Ldc_I4_7);
        code.Emit(OpCodes.Ret);
        Type type = builder.CreateType()!;
        type.GetMethod("Seven")!.CreateDelegate<Func<int>>()();
        return new WeakReference(type, trackResurrection: true);
    }
}
