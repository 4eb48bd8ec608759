using System.Reflection;
using System.Reflection.Emit;

static class TailCalls
{
    static int TailCall()
    {
        TypeBuilder type = AssemblyBuilder.DefineDynamicAssembly(new AssemblyName("Tails"), AssemblyBuilderAccess.Run)
            .DefineDynamicModule("Tails").DefineType("Traced");
        const MethodAttributes attributes = MethodAttributes.Public | MethodAttributes.Static;
        MethodBuilder callee = type.DefineMethod("Callee", attributes, typeof(int), null);
        ILGenerator code = callee.GetILGenerator();
        code.Emit(OpCodes.Ldc_I4_7);
        code.Emit(OpCodes.Ret);
        code = type.DefineMethod("Caller", attributes, typeof(int), null).GetILGenerator();
        code.Emit(OpCodes.Tailcall);
        code.Emit(OpCodes.Call, callee);
        code.Emit(OpCodes.Ret);
        return type.CreateType()!.GetMethod("Caller")!.CreateDelegate<Func<int>>()();
    }
}
