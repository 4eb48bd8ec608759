using System.Reflection;
using System.Runtime;
using System.Runtime.CompilerServices;
using System.Text;

namespace EpConform.Agent;

/// <summary>A verb, the keys that it accepts (separated by blanks), and what it does.</summary>
/// <remarks>A verb reads all of its keys before it acts, so that an error means nothing was done.</remarks>
sealed class Verb(string name, string keys, Func<Request, Reply> run)
{
    public readonly string Name = name;
    public readonly string Keys = keys;
    public readonly Func<Request, Reply> Run = run;
}

/// <summary>The request loop of docs/agent-protocol.md.</summary>
/// <remarks>Tiering is off, so the JIT would fully optimize code that runs once. NoOptimization saves every case a sixth of the agent's start.</remarks>
static class Program
{
    const int ProtocolVersion = 1;

    static readonly Verb[][] verbTables =
    [
        ProcessVerbs.Table(),
        ThreadVerbs.Table(),
        EventVerbs.Table(),
        Heap.Table(),
        RuntimeVerbs.Table(),
        PayloadVerbs.Table(),
        CodeVerbs.Table(),
#if !NATIVE_AOT
        BinderVerbs.Table(),
#endif
    ];

    [MethodImpl(MethodImplOptions.NoOptimization)]
    public static int Main()
    {
        // In a browser the program stays alive after Main, and is driven through Embedded.
        if (OperatingSystem.IsBrowser())
            return 0;

        var encoding = new UTF8Encoding(encoderShouldEmitUTF8Identifier: false);
        var input = new StreamReader(Console.OpenStandardInput(), encoding);
        Stream output = Console.OpenStandardOutput();
        void Send(Reply reply) => output.Write(encoding.GetBytes(reply + "\n"));

        Conditions.Prepare();
        Send(Conditions.WithFacts(Hello()));
        while (input.ReadLine() is string line)
        {
            if (string.IsNullOrWhiteSpace(line))
                continue;
            Reply reply = Answer(line);
            Send(reply);
            if (reply.ExitAction != null)
                return reply.ExitAction();
        }
        return CodeVerbs.ExitStatus();
    }

    [MethodImpl(MethodImplOptions.NoOptimization)]
    public static Reply Hello() => new Reply("hello")
        .With("protocol", ProtocolVersion)
        .With("runtime", RuntimeName())
        .With("version", Environment.Version.ToString())
        .With("pid", Environment.ProcessId)
        .With("thread", Native.CurrentThreadId())
        .With("code", CodeVerbs.LoadingMode)
        .With("built-in", CodeVerbs.BuiltIn())
        .With("gc", GCSettings.IsServerGC ? "server" : "workstation")
        .With("background", GCSettings.LatencyMode != GCLatencyMode.Batch)
        .With("tiered", IsTiered())
        .With("processors", Environment.ProcessorCount)
        .With("System.GC.Server", Configured("System.GC.Server"))
        .With("System.GC.Concurrent", Configured("System.GC.Concurrent"))
        .With("System.GC.Name", Configured("System.GC.Name"))
#if !NATIVE_AOT
        .With("aspnetcore", Path.GetFileName(AspNetCore.Find()) ?? "")
#endif
        .With("build", FullVersion())
        .With("corelib", CoreLibPath());

    // The harness identifies a build by the files beside this one.
    static string CoreLibPath() =>
#if NATIVE_AOT
        "";
#else
        OperatingSystem.IsBrowser() ? "" : typeof(object).Assembly.Location;
#endif

    // What runtimeconfig.json asks for, which the harness cannot see.
    [MethodImpl(MethodImplOptions.NoOptimization)]
    static string Configured(string name) => AppContext.GetData(name)?.ToString()?.ToLowerInvariant() ?? "";

    // ProcessInfo2 leaves out the commit.
    [MethodImpl(MethodImplOptions.NoOptimization)]
    static string FullVersion() =>
        typeof(object).Assembly.GetCustomAttribute<AssemblyInformationalVersionAttribute>()?.InformationalVersion
        ?? Environment.Version.ToString();

    // No API tells this, so it reads the same settings as the runtime, in the same order.
    [MethodImpl(MethodImplOptions.NoOptimization)]
    static bool IsTiered()
    {
        string? setting = Environment.GetEnvironmentVariable("DOTNET_TieredCompilation")
            ?? Environment.GetEnvironmentVariable("COMPlus_TieredCompilation");
        if (!string.IsNullOrEmpty(setting))
            return setting.TrimStart('0', 'x').Length > 0;
        return !AppContext.TryGetSwitch("System.Runtime.TieredCompilation", out bool isOn) || isOn;
    }

    [MethodImpl(MethodImplOptions.NoOptimization)]
    static string RuntimeName() =>
#if NATIVE_AOT
        "nativeaot";
#else
        typeof(object).Assembly.GetType("Mono.RuntimeStructs") == null ? "coreclr" : "mono";
#endif

    [MethodImpl(MethodImplOptions.NoOptimization)]
    public static Reply Answer(string line)
    {
        try
        {
            var request = new Request(line);
            if (Find(request.Verb) is not Verb verb)
                return new Reply("unsupported");
            request.RefuseKeysOtherThan(verb.Keys);
            return verb.Run(request);
        }
        catch (RequestException bad)
        {
            return new Reply("error").With("message", bad.Message);
        }
    }

    static Verb? Find(string name)
    {
        foreach (Verb[] table in verbTables)
        {
            foreach (Verb verb in table)
            {
                if (verb.Name == name)
                    return verb;
            }
        }
        return null;
    }
}
