using System.Reflection;
using System.Reflection.Metadata;
using System.Reflection.Metadata.Ecma335;
using System.Reflection.PortableExecutable;

static class BadImages
{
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

    // No compiler would write these, so they are built from raw metadata.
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
