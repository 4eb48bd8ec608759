// Work that makes Mono's profiler provider write the events that no verb causes.
using System.Reflection;
using System.Reflection.Emit;
using System.Reflection.Metadata;
using System.Reflection.Metadata.Ecma335;
using System.Reflection.PortableExecutable;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

static class Rarities
{
    static void Handles()
    {
        foreach (GCHandleType type in Enum.GetValues<GCHandleType>())
            GCHandle.Alloc(new byte[1], type).Free();
    }

    static void NameThread() => Thread.CurrentThread.Name = "Größe";

    static class Holder
    {
        public static object? Held;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Hold() => Holder.Held = new object();

    // The table that holds the objects of reflection is a root, and is replaced as it grows.
    static void Roots()
    {
        Hold();
        GC.KeepAlive(typeof(object).Assembly.GetExportedTypes());
    }

    static void Invoke() => typeof(Rarities).GetMethod(nameof(Hold), BindingFlags.Static | BindingFlags.NonPublic)!.Invoke(null, null);

    static void Clauses()
    {
        try
        {
            Traced.ThrowThroughFinally();
        }
        catch (InvalidOperationException problem) when (problem.Message.Length > 0)
        {
            // Passing through the clauses was the work.
        }
    }

    static void CatchInside() => Traced.ThrowAndCatch();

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

    static string LoadJunk() => FailureOf(() => Assembly.Load(new byte[512]));

    static string LoadModuleWithoutAssembly() => FailureOf(() => Assembly.Load(Image(null, isAssembly: false)));

    static string UseTypeWithMissingBase() => FailureOf(() => Assembly.Load(Image("NoSuchBase")).GetType("Flawed", throwOnError: true));

    static string FailureOf(Action action)
    {
        try
        {
            action();
            return "none";
        }
        catch (SystemException problem)
        {
            return problem.GetType().Name;
        }
    }

    // No compiler would write these, so they are put together by hand.
    static byte[] Image(string? baseName, bool isAssembly = true)
    {
        var metadata = new MetadataBuilder();
        StringHandle name = metadata.GetOrAddString("Flawed");
        metadata.AddModule(0, name, metadata.GetOrAddGuid(Guid.NewGuid()), default, default);
        if (isAssembly)
            metadata.AddAssembly(name, new Version(1, 0), default, default, 0, AssemblyHashAlgorithm.None);
        FieldDefinitionHandle fields = MetadataTokens.FieldDefinitionHandle(1);
        MethodDefinitionHandle methods = MetadataTokens.MethodDefinitionHandle(1);
        metadata.AddTypeDefinition(0, default, metadata.GetOrAddString("<Module>"), default, fields, methods);
        if (baseName != null)
        {
            AssemblyReferenceHandle core = metadata.AddAssemblyReference(
                metadata.GetOrAddString("System.Private.CoreLib"), new Version(0, 0), default, default, 0, default);
            TypeReferenceHandle parent = metadata.AddTypeReference(core, metadata.GetOrAddString("System.IO"), metadata.GetOrAddString(baseName));
            metadata.AddTypeDefinition(TypeAttributes.Public, default, name, parent, fields, methods);
        }
        var bytes = new BlobBuilder();
        new ManagedPEBuilder(PEHeaderBuilder.CreateLibraryHeader(), new MetadataRootBuilder(metadata), new BlobBuilder()).Serialize(bytes);
        return bytes.ToArray();
    }
}

// The call specification names this type.
static class Traced
{
    static int finished;

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static void ThrowThroughFinally()
    {
        try
        {
            throw new InvalidOperationException("thrown");
        }
        finally
        {
            finished++;
        }
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static void ThrowAndCatch()
    {
        try
        {
            throw new InvalidOperationException("thrown");
        }
        catch (InvalidOperationException)
        {
            finished++;
        }
    }
}
