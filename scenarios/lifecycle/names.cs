// Gives things names of every length, so that one of them just fills each buffer on the way to the trace.
using System.Diagnostics;
using System.Diagnostics.Metrics;
using System.Diagnostics.Tracing;
using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.Loader;

static class Names
{
    const string Provider = "EpConform-Names";

    static readonly List<object> kept = new();

    /// <summary>Each name is "Name", then the filler from 1 to `count` times, then "End".</summary>
    static void Use(string carrier, string filler, int count)
    {
        Action<string> use = Find(carrier);
        for (int length = 1; length <= count; length++)
            use($"Name{string.Concat(Enumerable.Repeat(filler, length))}End");
    }

    static Action<string> Find(string carrier) => carrier switch
    {
        "event" => With(new EventSource(Provider), (source, name) => source.Write(name, new { index = 1 })),
        "instrument" => With(new Meter(Provider), (meter, name) => meter.CreateCounter<int>(name)),
        "diagnostic" => With(new DiagnosticListener(Provider), (listener, name) => listener.Write(name, null)),
        "activity" => With(new ActivitySource(Provider), (source, name) => source.StartActivity(name)?.Dispose()),
        "message" => Throw,
        "method" => Compile,
        "type" or "method-type" => With(DefineModule(Provider), (module, name) => kept.Add(Activator.CreateInstance(module.DefineType(name).CreateType()!)!)),
        "assembly" => name => DefineModule(name),
        "context" => name => new AssemblyLoadContext(name).LoadFromAssemblyName(new AssemblyName("System.Runtime")),
        _ => throw new NotSupportedException($"there is no carrier '{carrier}'"),
    };

    static Action<string> With<T>(T owner, Action<T, string> use) where T : notnull
    {
        kept.Add(owner);
        return name => use(owner, name);
    }

    static ModuleBuilder DefineModule(string name) =>
        AssemblyBuilder.DefineDynamicAssembly(new AssemblyName { Name = name }, AssemblyBuilderAccess.Run).DefineDynamicModule("Module");

    static void Throw(string message)
    {
        try
        {
            throw new InvalidOperationException(message);
        }
        catch (InvalidOperationException)
        {
        }
    }

    static void Compile(string name)
    {
        var method = new DynamicMethod(name, null, null);
        method.GetILGenerator().Emit(OpCodes.Ret);
        kept.Add(method);
        method.CreateDelegate<Action>()();
    }
}
