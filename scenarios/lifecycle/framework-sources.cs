// Calls every event method of one of the framework's own EventSources, including those that no workload reaches.
using System.Diagnostics.Tracing;
using System.Reflection;
using System.Text.RegularExpressions;

sealed class FrameworkListener : EventListener
{
    public readonly List<EventWrittenEventArgs> Events = new();

    // Nothing else that the framework does is of interest.
    readonly int thread = Environment.CurrentManagedThreadId;

    protected override void OnEventWritten(EventWrittenEventArgs written)
    {
        if (Environment.CurrentManagedThreadId == thread || written.EventSource.Name == FrameworkSources.Runtime)
        {
            lock (Events)
                Events.Add(written);
        }
    }
}

static class FrameworkSources
{
    public const string Runtime = "Microsoft-Windows-DotNETRuntime";
    const BindingFlags Declared = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

    /// <summary>Returns what is wrong with the events of an assembly's sources, as a listener gets them.</summary>
    static string WriteAll(string assembly, int textLength, int times)
    {
        var faults = new SortedSet<string>(StringComparer.Ordinal);
        foreach (EventSource source in SourcesOf(Assembly.Load(assembly)).Where(source => source.Name != Runtime))
        {
            using var listener = new FrameworkListener();
            listener.EnableEvents(source, EventLevel.Verbose, EventKeywords.All);
            if (source.ConstructionException != null || !source.IsEnabled() || listener.Events.Exists(written => written.EventId == 0))
                faults.Add($"{source.Name} cannot be enabled");
            foreach (MethodInfo method in source.GetType().GetMethods(Declared | BindingFlags.Instance).Where(method => method.IsDefined(typeof(EventAttribute))))
            {
                for (int i = 0; i < times; i++)
                {
                    listener.Events.Clear();
                    if (Call(source, method, textLength, listener.Events) is string fault)
                        faults.Add($"{method.Name} {fault}");
                }
            }
        }
        return Join(faults);
    }

    /// <summary>The same for the runtime's events, which only its own work can write.</summary>
    static string ListenToRuntime()
    {
        using var listener = new FrameworkListener();
        listener.EnableEvents(EventSource.GetSources().Single(source => source.Name == Runtime), EventLevel.Informational, (EventKeywords)1);
        GC.Collect();
        for (; ; Thread.Sleep(5))
        {
            lock (listener.Events)
            {
                if (listener.Events.Exists(written => written.EventName!.StartsWith("GCRestartEEEnd", StringComparison.Ordinal)))
                    return Join(listener.Events.Select(FindFault).OfType<string>().Distinct());
            }
        }
    }

    static string Join(IEnumerable<string> faults) => faults.Any() ? string.Join("; ", faults) : "none";

    static IEnumerable<EventSource> SourcesOf(Assembly assembly) => assembly.GetTypes()
        .Where(type => type.IsSubclassOf(typeof(EventSource)))
        .SelectMany(type => type.GetFields(Declared | BindingFlags.Static))
        .Where(field => field.FieldType == field.DeclaringType)
        .Select(field => field.GetValue(null))
        .OfType<EventSource>();

    static string? Call(EventSource source, MethodInfo method, int textLength, List<EventWrittenEventArgs> events)
    {
        object?[] values = method.GetParameters().Select(parameter => Sample(parameter.ParameterType, parameter.Position + 1, textLength)).ToArray();
        if (values.Contains(null))
            return null;
        try
        {
            method.Invoke(source, values);
        }
        catch (TargetInvocationException thrown)
        {
            return $"throws {thrown.InnerException!.GetType().Name}";
        }
        int id = method.GetCustomAttribute<EventAttribute>()!.EventId;
        if (events.Exists(written => written.EventId == 0))
            return "reports an error";
        if (events.Find(written => written.EventId == id) is not EventWrittenEventArgs own)
            return events.Count > 0 ? "writes another event" : null;
        // A method may replace a number, but text that goes astray shows a wrong layout.
        return values.OfType<string>().All(own.Payload!.Contains) ? FindFault(own) : "loses a string";
    }

    static object? Sample(Type type, int position, int textLength)
    {
        if (type == typeof(string))
            return new string((char)('a' + position), textLength);
        if (type == typeof(Guid))
            return new Guid(position, 0, 0, new byte[8]);
        if (type.IsEnum)
            return Enum.GetValues(type).GetValue(0);
        return type.IsPrimitive && type.IsAssignableTo(typeof(IConvertible)) ? Convert.ChangeType(position, type) : null;
    }

    static string? FindFault(EventWrittenEventArgs written)
    {
        if (written.Payload!.Count != written.PayloadNames!.Count)
            return $"has {written.Payload.Count} values for {written.PayloadNames.Count} names";
        bool isStartOrStop = Regex.IsMatch(written.EventName!, @"(Start|Stop)(_V\d+)?$");
        return isStartOrStop && written.Opcode == EventOpcode.Info ? "has no opcode" : null;
    }
}
