using System.Reflection;
using System.Text.Json;
using Microsoft.Diagnostics.Tracing;

namespace EpConform.Oracle;

/// <summary>Pairs each of TraceEvent's events with a line of `dump --json`, and compares them.</summary>
internal sealed class Comparison
{
    private const string Runtime = "Microsoft-Windows-DotNETRuntime";

    // Where TraceEvent's name for a field of the runtime's is not the manifest's.
    private static readonly Dictionary<string, string> TheirNames = new()
    {
        ["ILOffsets"] = "ILOffset",
        ["NativeOffsets"] = "NativeOffset",
        ["Bytes"] = "Promoted",
        ["Source"] = "PathSource",
    };

    // TraceEvent gives what it works out from these, and not what was written.
    private static readonly HashSet<string> Interpreted = ["CompactMechanisms", "ExpandMechanisms"];

    // Events of one thread keep their order in both readers, even when their times are equal.
    private readonly Dictionary<(long Ticks, int Thread), Queue<JsonElement>> unpaired = [];
    private readonly SortedSet<string> uncompared = [];
    private long events, fields, frames, differences;

    public Comparison(TextReader dump)
    {
        while (dump.ReadLine() is string line)
        {
            JsonElement ours = JsonSerializer.Deserialize<JsonElement>(line);
            var key = ((long)Number(ours, "timestamp"), (int)Number(ours, "thread"));
            unpaired.TryAdd(key, []);
            unpaired[key].Enqueue(ours);
        }
    }

    public bool Run(string path)
    {
        Trace.Read(path, Compare);
        foreach (JsonElement ours in unpaired.Values.SelectMany(queue => queue))
            Differ($"only epconform has {ours}");
        if (uncompared.Count > 0)
            Console.WriteLine($"TraceEvent does not decode: {string.Join(' ', uncompared)}");
        Console.WriteLine($"{path}: events={events} fields={fields} frames={frames} differences={differences}");
        return differences == 0;
    }

    private static Int128 Number(JsonElement ours, string name) => Values.Integer(ours.GetProperty(name))!.Value;

    private static string Text(JsonElement ours, string name) => ours.GetProperty(name).GetString()!;

    private void Differ(string message)
    {
        if (differences++ < 20)
            Console.WriteLine(message.Length > 600 ? $"{message[..400]} ... {message[^200..]}" : message);
    }

    private void Expect(JsonElement ours, string name, object? theirs, JsonElement value)
    {
        if (!Values.Same(theirs, value))
            Differ($"{Text(ours, "event")} at {Text(ours, "timestamp")}: {name} is {value}, and TraceEvent has {Values.Show(theirs)}");
    }

    private void Compare(TraceEvent theirs)
    {
        events++;
        if (!unpaired.TryGetValue((Trace.Ticks(theirs), theirs.ThreadID), out var queue) || !queue.TryDequeue(out JsonElement ours))
        {
            Differ($"only TraceEvent has {theirs.ProviderName}/{theirs.EventName} at {Trace.Ticks(theirs)}");
            return;
        }
        CompareHeader(theirs, ours);
        CompareStack(theirs, ours);
        if (theirs.GetType().Name == "DynamicTraceEventData")
            CompareDescribed(theirs, ours);
        else
            CompareNative(theirs, ours);
    }

    private void CompareHeader(TraceEvent theirs, JsonElement ours)
    {
        // TraceEvent makes up an id near 65535 for each kind of GCDynamicEvent.
        int eventId = theirs.ProviderName == Runtime && (int)theirs.ID > 65000 ? 39 : (int)theirs.ID;
        (string Name, object Value)[] header =
        [
            ("provider", theirs.ProviderName), ("id", eventId), ("version", theirs.Version),
            ("level", (int)theirs.Level), ("keywords", (long)theirs.Keywords), ("process", theirs.ProcessID),
        ];
        foreach ((string name, object value) in header)
            Expect(ours, name, value, ours.GetProperty(name));
        foreach ((string name, Guid value) in new[] { ("activity", theirs.ActivityID), ("related_activity", theirs.RelatedActivityID) })
        {
            if (ours.TryGetProperty(name, out JsonElement id) || value != Guid.Empty)
                Expect(ours, name, value, id);
        }
        // TraceEvent moves an event that is older than the header up to the header's time.
        if (Math.Abs(Math.Max(0, ours.GetProperty("time_ms").GetDouble()) - theirs.TimeStampRelativeMSec) > 1e-5)
            Differ($"{ours}: TraceEvent has the time {theirs.TimeStampRelativeMSec}");
    }

    private void CompareStack(TraceEvent theirs, JsonElement ours)
    {
        // TraceEvent throws away the stacks of rundown and of the events that describe methods.
        if (theirs.ProviderName == Runtime + "Rundown" || (theirs.ProviderName == Runtime && (int)theirs.ID is (>= 140 and <= 144) or 190))
            return;
        ReadOnlySpan<byte> stack = Trace.Stack(theirs);
        List<ulong> addresses = [];
        for (int at = 0; at < stack.Length; at += theirs.PointerSize)
            addresses.Add(Trace.Frame(stack, at, theirs.PointerSize));
        frames += addresses.Count;
        if (ours.TryGetProperty("stack", out JsonElement value) || addresses.Count > 0)
            Expect(ours, "stack", addresses, value);
    }

    // The trace describes these events itself, so both readers must find exactly the same fields.
    private void CompareDescribed(TraceEvent theirs, JsonElement ours)
    {
        Dictionary<string, object> payload = [];
        for (int i = 0; i < theirs.PayloadNames.Length; i++)
            payload[theirs.PayloadNames[i]] = theirs.PayloadValue(i);
        if (payload.Count == 1 && payload.GetValueOrDefault("") is IDictionary<string, object> wrapped)
            payload = new(wrapped);
        if (payload.Count == 0 && ours.TryGetProperty("payload", out JsonElement bytes))
            Expect(ours, "payload", Convert.ToHexString(theirs.EventData()).ToLowerInvariant(), bytes);
        if (payload.Count == 0 && Text(ours, "provider").StartsWith("Microsoft-", StringComparison.Ordinal))
        {
            uncompared.Add(Text(ours, "event"));
            return;
        }
        // TraceEvent takes Start and Stop off the end of a name, and puts them back after a slash.
        if (theirs.EventName.Replace("/", "") != Text(ours, "event") && !theirs.EventName.StartsWith(Text(ours, "event") + "/", StringComparison.Ordinal))
            Differ($"{ours}: TraceEvent calls it {theirs.EventName}");
        fields += payload.Count;
        Expect(ours, "fields", payload, ours.GetProperty("fields"));
    }

    // TraceEvent has a class for each of the runtime's events, with a property for most fields and
    // a method that takes an index for each array.
    private void CompareNative(TraceEvent theirs, JsonElement ours)
    {
        if (ours.TryGetProperty("error", out JsonElement error))
            Differ($"{Text(ours, "event")}: {error}");
        foreach (JsonProperty field in ours.GetProperty("fields").EnumerateObject())
        {
            object? value = NativeField(theirs, TheirNames.GetValueOrDefault(field.Name, field.Name), field.Value);
            if (value == null)
            {
                uncompared.Add(theirs is UnhandledTraceEvent ? Text(ours, "event") : $"{Text(ours, "event")}.{field.Name}");
                continue;
            }
            fields++;
            Expect(ours, field.Name, value, field.Value);
        }
    }

    private static object? NativeField(TraceEvent theirs, string name, JsonElement ours)
    {
        if (Interpreted.Contains(name))
            return null;
        if (ours.ValueKind == JsonValueKind.Array && theirs.GetType().GetMethod(name, [typeof(int)]) is MethodInfo element)
            return Enumerable.Range(0, ours.GetArrayLength()).Select(index => element.Invoke(theirs, [index])).ToList();
        object? value = Values.Property(theirs, name)?.GetValue(theirs);
        // TraceEvent gives the bits of the optimisation tier and of the extent as properties of their own.
        if (name == "MethodFlags" && value is Enum flags && Values.Integer(ours) is Int128 all)
            return Convert.ToInt64(flags) | (long)(all & 0xF0000380);
        return value;
    }
}
