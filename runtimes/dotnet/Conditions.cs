using System.Diagnostics.Tracing;
using System.Globalization;
using System.Reflection;
using System.Runtime;
using System.Runtime.CompilerServices;

namespace EpConform.Agent;

/// <summary>Sets up the parts of a condition (docs/conditions.md) that need code, and reports facts that show it took effect.</summary>
/// <remarks>Each part is a method of its own, so that a run without conditions compiles and loads none of it.</remarks>
static class Conditions
{
    static object? listener;

    static bool IsSet(string name) => Environment.GetEnvironmentVariable(name) == "1";

    public static void Prepare()
    {
        if (IsSet("EPCONFORM_DECIMAL_COMMA"))
            UseDecimalComma();
        if (IsSet("EPCONFORM_LISTENER"))
            Listen();
        if (IsSet("EPCONFORM_COLD"))
            WarmUp.CreateSources();
        else
            WarmUp.Run();
    }

    // Formats numbers as German does, without needing ICU.
    [MethodImpl(MethodImplOptions.NoInlining)]
    static void UseDecimalComma()
    {
        var culture = (CultureInfo)CultureInfo.InvariantCulture.Clone();
        culture.NumberFormat.NumberDecimalSeparator = ",";
        culture.NumberFormat.NumberGroupSeparator = ".";
        CultureInfo.DefaultThreadCurrentCulture = culture;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Listen() => listener = new Listener();

    // What a monitoring library asks of the runtime: GC, contention, exception and threading events.
    sealed class Listener : EventListener
    {
        protected override void OnEventSourceCreated(EventSource source)
        {
            if (source.Name is "Microsoft-Windows-DotNETRuntime" or "EpConform-Agent")
                EnableEvents(source, EventLevel.Informational, (EventKeywords)0x1c001);
        }
    }

    /// <summary>Adds the facts that the harness asks for.</summary>
    public static Reply WithFacts(Reply hello) =>
        Environment.GetEnvironmentVariable("EPCONFORM_FACTS") is string names ? AddFacts(hello, names) : hello;

    [MethodImpl(MethodImplOptions.NoInlining)]
    static Reply AddFacts(Reply hello, string names)
    {
        // First, since the other facts load assemblies.
        bool hasThreadPool = IsLoaded("System.Threading.ThreadPool");
        foreach (string name in names.Split(','))
        {
            if ((name == "warm" ? hasThreadPool : Fact(name)) is object fact)
                hello.With(name, fact is bool flag ? (flag ? "true" : "false") : $"{fact}");
        }
        return hello;
    }

    static object? Fact(string name) => name switch
    {
        "one-and-a-half" => 1.5.ToString(),
        "upper-case-i" => "i".ToUpper(),
        "utc-offset" => TimeZoneInfo.Local.BaseUtcOffset.ToString(),
        "folder" => Environment.CurrentDirectory,
        "program-folder" => AppContext.BaseDirectory,
        "agent-events" => AgentSource.Log.IsEnabled(),
        "listening" => listener != null && AgentSource.Log.IsEnabled(),
        "heap-limit" => GC.GetGCMemoryInfo().TotalAvailableMemoryBytes,
        "datas" => GCSetting("GCDynamicAdaptationMode"),
#if !NATIVE_AOT
        "gc-library" => NativeLibraries("clrgc"),
        "musl" => NativeLibraries("ld-musl") != "" || NativeLibraries("libc.so.6") == "",
        "host" => Host(),
        "trimmed" => typeof(object).Assembly.GetType(string.Join('.', "System.Globalization", "KoreanLunisolarCalendar")) == null,
        "agent-precompiled" => IsPrecompiled(NeverCalledBefore),
        "framework-precompiled" => IsPrecompiled(ISOWeek.GetWeeksInYear),
#endif
        _ => null,
    };

    static bool IsLoaded(string name) =>
        Array.Exists(AppDomain.CurrentDomain.GetAssemblies(), assembly => assembly.GetName().Name == name);

    // The method is newer than the framework that the agent is built for.
    static object? GCSetting(string name)
    {
        var settings = typeof(GC).GetMethod("GetConfigurationVariables")?.Invoke(null, null) as IReadOnlyDictionary<string, object>;
        return settings?.GetValueOrDefault(name);
    }

#if !NATIVE_AOT
    static string NativeLibraries(string part)
    {
        var names = new List<string>();
        foreach (System.Diagnostics.ProcessModule module in System.Diagnostics.Process.GetCurrentProcess().Modules)
        {
            if (module.ModuleName is string name && name.Contains(part) && !names.Contains(name))
                names.Add(name);
        }
        return string.Join(',', names);
    }

    static string Host()
    {
        string coreLib = typeof(object).Assembly.Location;
        if (Assembly.GetEntryAssembly() == null)
            return "native";
        if (coreLib == "")
            return "single-file";
        return Path.GetDirectoryName(coreLib) == Path.GetDirectoryName(AppContext.BaseDirectory) ? "self-contained" : "shared";
    }

    static int NeverCalledBefore(int year) => year + 1;

    [MethodImpl(MethodImplOptions.NoInlining)]
    static bool IsPrecompiled(Func<int, int> method)
    {
        // The first call may have to compile GetCompiledMethodCount itself.
        JitInfo.GetCompiledMethodCount(currentThread: true);
        long before = JitInfo.GetCompiledMethodCount(currentThread: true);
        method(2000);
        return JitInfo.GetCompiledMethodCount(currentThread: true) == before;
    }

    /// <summary>Where hosting/native_host.c enters. A host cannot shut the runtime down, so this ends the process.</summary>
    public static int RunHosted(IntPtr arguments, int size)
    {
        Environment.Exit(Program.Main());
        return 0;
    }
#endif
}
