using System.Diagnostics;
using System.Diagnostics.Tracing;
using System.Globalization;
using System.Reflection;
using System.Reflection.PortableExecutable;
using System.Runtime;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text;

/// <summary>Values that the program observes itself, as YAML lines that the check `witness` compares with events.</summary>
sealed class Facts
{
    readonly StringBuilder lines = new();

    public void Add(string kind, params (string Field, object? Value)[] fields)
    {
        string line = $"{kind}: {{{string.Join(", ", fields.Select(field => $"{field.Field}: {Format(field.Value)}"))}}}\n";
        lock (lines)
            lines.Append(line);
    }

    public override string ToString()
    {
        lock (lines)
            return lines.ToString();
    }

    public static Matcher Flag(string flag, bool isSet) => new($"{{{(isSet ? "has" : "lacks")}-flags: {flag}}}");

    static string Format(object? value) => value switch
    {
        Matcher matcher => matcher.Text,
        string text => $"\"{string.Concat(text.EnumerateRunes().Select(Escape))}\"",
        bool flag => flag ? "true" : "false",
        nint pointer => $"0x{(ulong)(nuint)pointer:x}",
        Enum named => named.ToString("D"),
        _ => Convert.ToString(value, CultureInfo.InvariantCulture) ?? "",
    };

    static string Escape(Rune rune) => rune.Value is >= ' ' and <= '~' and not '"' and not '\\' ? rune.ToString() : $"\\U{rune.Value:x8}";
}

sealed record Matcher(string Text);

/// <summary>What the program can find out about itself without any event.</summary>
static class OwnView
{
    const BindingFlags Declared = BindingFlags.Static | BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

    static readonly ManualResetEventSlim never = new();
    static readonly List<object> kept = [];

    static string Assemblies()
    {
        var facts = new Facts();
        foreach (Assembly assembly in AppDomain.CurrentDomain.GetAssemblies().Where(assembly => !assembly.IsDynamic && assembly.Location != ""))
        {
            using var image = new PEReader(File.OpenRead(assembly.Location));
            DebugDirectoryEntry entry = image.ReadDebugDirectory().LastOrDefault(entry => entry.Type == DebugDirectoryEntryType.CodeView);
            facts.Add("Assembly", ("FullyQualifiedAssemblyName", assembly.FullName), ("AssemblyFlags", Facts.Flag("Dynamic|Collectible", false)));
            if (entry.DataSize == 0)
                continue;
            CodeViewDebugDirectoryData symbols = image.ReadCodeViewDebugDirectoryData(entry);
            facts.Add("Module", ("ModuleILPath", assembly.Location), ("ModuleFlags", Facts.Flag("Manifest", true)),
                ("ManagedPdbSignature", symbols.Guid), ("ManagedPdbAge", symbols.Age), ("ManagedPdbBuildPath", symbols.Path));
        }
        return facts.ToString();
    }

    static string Runtime()
    {
        Version file = Version.Parse(typeof(object).Assembly.GetCustomAttribute<AssemblyFileVersionAttribute>()!.Version);
        var facts = new Facts();
        facts.Add("Runtime",
            ("BclMajorVersion", Environment.Version.Major), ("BclMinorVersion", Environment.Version.Minor),
            ("VMMajorVersion", file.Major), ("VMMinorVersion", file.Minor), ("VMBuildNumber", file.Build), ("VMQfeNumber", file.Revision));
        return facts.ToString();
    }

    static string Methods()
    {
        var facts = new Facts();
        foreach (MethodInfo method in typeof(Subjects).GetMethods(Declared))
        {
            MethodInfo closed = method.IsGenericMethod ? method.MakeGenericMethod(typeof(long)) : method;
            closed.Invoke(null, null);
            facts.Add("Method",
                ("MethodID", closed.MethodHandle.Value), ("TypeID", typeof(Subjects).TypeHandle.Value), ("MethodToken", method.MetadataToken),
                ("MethodNamespace", nameof(Subjects)), ("MethodName", method.Name), ("MethodILSize", method.GetMethodBody()!.GetILAsByteArray()!.Length),
                ("MethodFlags", Facts.Flag("Generic", method.IsGenericMethod)), ("TypeParameterCount", method.GetGenericArguments().Length));
        }
        return facts.ToString();
    }

    static string Threads()
    {
        var facts = new Facts();
        using var described = new CountdownEvent(3);
        void Describe()
        {
            object? id = typeof(Thread).GetProperty("CurrentOSThreadId", Declared)!.GetValue(null);
            facts.Add("Thread", ("OSThreadID", id), ("ManagedThreadIndex", Environment.CurrentManagedThreadId), ("Flags", Facts.Flag("Finalizer|GCSpecial", false)));
            described.Signal();
            never.Wait();
        }
        for (int i = 0; i < described.InitialCount; i++)
            new Thread(Describe) { IsBackground = true }.Start();
        described.Wait();
        return facts.ToString();
    }

    static string Exceptions()
    {
        var facts = new Facts();
        Exception[] problems = [new FormatException("Größe"), new IOException("disk", 0x1234), new KeyNotFoundException("outer", new TimeoutException())];
        foreach (Exception problem in problems)
        {
            try
            {
                throw problem;
            }
            catch (Exception caught)
            {
                facts.Add("Exception", ("ExceptionType", caught.GetType().FullName), ("ExceptionMessage", caught.Message),
                    ("ExceptionHRESULT", (uint)caught.HResult), ("ExceptionFlags", Facts.Flag("HasInnerException", caught.InnerException != null)));
            }
        }
        return facts.ToString();
    }

    static string Collections()
    {
        var facts = new Facts();
        foreach (int generation in new[] { 0, 1, 2, 0 })
        {
            kept.Add(new object[] { new byte[50_000], new byte[200_000], GC.AllocateArray<byte>(5000, pinned: true) });
            kept.Add(GCHandle.Alloc(new byte[10], GCHandleType.Pinned));
            Abandon(generation + 1);
            GC.Collect(generation, GCCollectionMode.Forced, blocking: true, compacting: generation == 2);
            Describe(GC.GetGCMemoryInfo(), facts);
            GC.WaitForPendingFinalizers();
        }
        return facts.ToString();
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Abandon(int count)
    {
        for (int i = 0; i < count; i++)
            GC.KeepAlive(new Finalizable());
    }

    static void Describe(GCMemoryInfo info, Facts facts)
    {
        GCGenerationInfo[] generations = info.GenerationInfo.ToArray();
        facts.Add("GC", ("Count", info.Index), ("Depth", info.Generation));
        facts.Add("Stats", [
            .. generations.Select((sizes, number) => ($"GenerationSize{number}", (object?)sizes.SizeAfterBytes)),
            ("PinnedObjectCount", info.PinnedObjectsCount), ("FinalizationPromotedCount", info.FinalizationPendingCount)]);
        // The second bit of the mechanisms is compaction.
        facts.Add("History", ("CondemnedGeneration", info.Generation), ("GlobalMechanisms", Facts.Flag("2", info.Compacted)), ("PauseMode", GCSettings.LatencyMode));
        // The GC measures the load for a full collection, and does so again at its end. The threshold is 90 percent.
        double load = 90.0 * info.MemoryLoadBytes / info.HighMemoryLoadThresholdBytes;
        if (info.Generation == 2)
            facts.Add("Load", ("MemoryPressure", new Matcher($"{{min: {(int)(load * 0.6)}, max: {(int)(load * 1.5) + 1}}}")));
        foreach (GCGenerationInfo sizes in generations)
            facts.Add("Generation", ("SizeBefore", sizes.SizeBeforeBytes), ("SizeAfter", sizes.SizeAfterBytes));
    }

    static object ChangeEnvironment()
    {
        Environment.SetEnvironmentVariable("EPCONFORM_ADDED", "by the program");
        Environment.SetEnvironmentVariable("EPCONFORM_CHANGED", "after");
        Environment.SetEnvironmentVariable("EPCONFORM_REMOVED", null);
        return new { added = Environment.GetEnvironmentVariable("EPCONFORM_ADDED"), changed = Environment.GetEnvironmentVariable("EPCONFORM_CHANGED") };
    }

    /// <summary>Each line of a perf map is the address, the size, and a name that ends in TYPE::METHOD(ARGUMENTS)[TIER].</summary>
    static string PerfMap()
    {
        var facts = new Facts();
        using var map = new StreamReader(new FileStream(Directory.GetFiles(".", "perf-*.ma*").Single(), FileMode.Open, FileAccess.Read, FileShare.ReadWrite));
        foreach (string[] parts in map.ReadToEnd().Split('\n').SkipLast(1).Select(line => line.Split(' ', 3)))
        {
            int name = parts[2].IndexOf("] Workload::", StringComparison.Ordinal);
            if (name >= 0)
                facts.Add("Code", ("MethodStartAddress", Convert.ToUInt64(parts[0], 16)), ("MethodSize", Convert.ToUInt64(parts[1], 16)),
                    ("MethodName", parts[2][(name + "] Workload::".Length)..].Split('(')[0]));
        }
        return facts.ToString();
    }

    sealed class Finalizable
    {
        ~Finalizable() => GC.KeepAlive(kept);
    }
}

static class Subjects
{
    static int Small() => 1;

    static string Generic<T>() => typeof(T).Name;

    static long Large() => Enumerable.Range(0, 10).Sum() + Environment.TickCount64 + DateTime.UtcNow.Ticks + Stopwatch.GetTimestamp();
}

/// <summary>Writes down each event that it receives, the runtime's as `Runtime` and any other under its name.</summary>
sealed class Listening : EventListener
{
    static readonly Facts facts = new();
    static readonly Listening listener = new();
    static readonly ManualResetEventSlim hasCaughtUp = new();

    static void EnableSource(string source, long keywords) =>
        listener.EnableEvents(EventSource.GetSources().Single(found => found.Name == source), EventLevel.Verbose, (EventKeywords)keywords);

    static void WarmUp()
    {
        System.Buffers.ArrayPool<byte>.Shared.Rent(1);
        Task.Run(() => { }).Wait();
    }

    static async Task UseLibraries()
    {
        for (int size = 100; size < 100_000; size *= 10)
        {
            byte[] buffer = System.Buffers.ArrayPool<byte>.Shared.Rent(size);
            await Task.Run(() => Task.Delay(1));
            System.Buffers.ArrayPool<byte>.Shared.Return(buffer);
        }
    }

    // The runtime's events reach a listener later, and in the order of their times.
    static void Save(string file)
    {
        try
        {
            throw new OperationCanceledException(nameof(hasCaughtUp));
        }
        catch (OperationCanceledException)
        {
            hasCaughtUp.Wait();
        }
        File.WriteAllText(file, facts.ToString());
    }

    protected override void OnEventWritten(EventWrittenEventArgs written)
    {
        if (written.Payload!.Contains(nameof(hasCaughtUp)))
            hasCaughtUp.Set();
        IEnumerable<(string, object?)> fields = written.PayloadNames!.Zip(written.Payload).Where(field => field.Second is IConvertible or nint or Guid);
        string kind = written.EventSource.Name == "Microsoft-Windows-DotNETRuntime" ? "Runtime" : written.EventName!;
        facts.Add(kind, [("$id", written.EventId), ("$thread", written.OSThreadId), .. fields]);
    }
}
