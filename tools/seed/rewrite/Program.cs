// Makes one parameter of an EventSource method wrong in the libraries of a .NET root.
//
//   rewrite ROOT PROVIDER EVENT FIELD zero|double|misspell|none
//
// The assembly is replaced and not written over, so ROOT may be made of hard links. `none` rewrites
// it with no change, for a control. The status is 3 if no library has such a parameter, or for another change.
using Mono.Cecil;
using Mono.Cecil.Cil;

if (args is not [string root, string provider, string eventName, string field, string change])
{
    Console.Error.WriteLine("usage: rewrite ROOT PROVIDER EVENT FIELD zero|double|misspell|none");
    return 2;
}

if (change is not ("zero" or "double" or "misspell" or "none"))
    return 3;

string[] paths = Directory.GetFiles(Path.Combine(root, "shared"), "*.dll", SearchOption.AllDirectories);
using var resolver = new DefaultAssemblyResolver();
foreach (string? folder in paths.Select(Path.GetDirectoryName).Distinct())
    resolver.AddSearchDirectory(folder);

// Without its precompiled code, the core library would make every case slow.
foreach (string path in paths.Where(path => Path.GetFileName(path) != "System.Private.CoreLib.dll"))
{
    using ModuleDefinition module = ModuleDefinition.ReadModule(path, new ReaderParameters { AssemblyResolver = resolver });
    ParameterDefinition? parameter = module.GetTypes().Where(IsProvider).SelectMany(type => type.Methods)
        .Where(method => method.Name == eventName && method.CustomAttributes.Any(each => each.AttributeType.Name == "EventAttribute"))
        .SelectMany(method => method.Parameters).FirstOrDefault(each => each.Name == field);
    if (parameter is null)
        continue;
    if (change != "none")
    {
        if (WrongValue(module, parameter) is not Instruction[] value)
            return 3;
        MethodBody body = ((MethodDefinition)parameter.Method).Body;
        foreach (Instruction instruction in value.Append(Instruction.Create(OpCodes.Starg, parameter)).Reverse())
            body.Instructions.Insert(0, instruction);
    }
    // The precompiled code is dropped, since it would still have the right value.
    module.Attributes = (module.Attributes | ModuleAttributes.ILOnly) & ~ModuleAttributes.ILLibrary;
    module.Architecture = TargetArchitecture.I386;
    module.Write(path + ".new");
    File.Move(path + ".new", path, overwrite: true);
    return 0;
}
return 3;

bool IsProvider(TypeDefinition type) => type.CustomAttributes.Any(each =>
    each.AttributeType.Name == "EventSourceAttribute" &&
    each.Properties.Any(property => property.Name == "Name" && Equals(property.Argument.Value, provider)));

Instruction[]? WrongValue(ModuleDefinition module, ParameterDefinition parameter)
{
    TypeReference type = parameter.ParameterType;
    Instruction load = Instruction.Create(OpCodes.Ldarg, parameter);
    if (type.MetadataType == MetadataType.String)
    {
        var concat = new MethodReference("Concat", type, module.TypeSystem.String) { Parameters = { new(type), new(type) } };
        return [load, Instruction.Create(OpCodes.Ldstr, "x"), Instruction.Create(OpCodes.Call, concat)];
    }
    if (!type.IsPrimitive && type.Resolve() is not { IsEnum: true })
        return null;
    return [load, Instruction.Create(OpCodes.Dup), Instruction.Create(change == "zero" ? OpCodes.Sub : OpCodes.Add)];
}
