using System.Reflection;
using System.Runtime.CompilerServices;
using System.Text.Json.Nodes;
using Microsoft.Diagnostics.Tracing;
using Microsoft.Diagnostics.Tracing.Parsers;
using Microsoft.Diagnostics.Tracing.Parsers.Clr;

namespace EpConform.Repro;

/// <summary>The events that a check names, and their fields, as TraceEvent gives them. The event is `e`.</summary>
sealed class Selection
{
    public const string Runtime = "Microsoft-Windows-DotNETRuntime";

    static readonly Lazy<Dictionary<(string, int), string[]>> payloadNames = new(ListPayloadNames);

    readonly ProgramWriter writer;
    readonly JsonNode? where;
    readonly List<string> tests = [];
    readonly List<JsonNode> catalogued = [];

    /// <param name="node">One name, a list of them, or a mapping with `of` and `where`.</param>
    public Selection(ProgramWriter writer, JsonNode node)
    {
        this.writer = writer;
        where = node;
        JsonNode of = node.Get("of") ?? node;
        string[] names = of is JsonArray list ? [.. list.Select(name => name!.ToString())] : [of.ToString()];
        foreach (string name in names)
            tests.Add(Pattern(name));
        Label = string.Join(" or ", names);
    }

    public string Label { get; }

    /// <summary>Whether the runtime may write such events outside the steps.</summary>
    public bool MayOccurUnprompted { get; private set; }

    public string Condition => string.Join(" && ", [
        tests.Count == 1 ? tests[0] : $"({string.Join(" ||\n        ", tests)})",
        .. where.Entries("where").Select(test => writer.Matchers.TestWithNames(test.Value, Field(test.Key)))]);

    public string Words => Label + " events" + string.Concat(where.Entries("where")
        .Select((test, i) => $" {(i == 0 ? "whose" : "and")} {test.Key.TrimStart('$')} is {writer.Matchers.Describe(test.Value, Field(test.Key))}"));

    string Pattern(string pattern)
    {
        int slash = pattern.LastIndexOf('/');
        (string? provider, string name) = (slash < 0 ? null : pattern[..slash], pattern[(slash + 1)..]);
        JsonNode[] known = [.. writer.Catalogue.Items("events").Where(entry => (entry.Text("name") == name || entry.Text("id") == name) &&
            (provider == null || provider.Equals(entry.Text("provider"), StringComparison.OrdinalIgnoreCase)))];
        MayOccurUnprompted |= known.Length > 0 || provider == null || provider.StartsWith("Microsoft-") || provider.StartsWith("System.");
        if (known.Length > 0)
        {
            // A name that several providers have means the one that a .NET session is likely to get.
            string chosen = known.OrderBy(entry => entry.Text("provider") != Runtime).First().Text("provider")!;
            catalogued.AddRange(known.Where(entry => entry.Text("provider") == chosen));
            return $"e.ProviderName == {CSharpText.Literal(chosen)} && (int)e.ID == {catalogued[^1].Text("id")} /* {CSharpText.Comment(catalogued[^1].Text("name")!)} */";
        }
        if (provider == null)
            return "true";
        return $"e.ProviderName == {CSharpText.Literal(provider)}" +
            (name == "*" ? "" : int.TryParse(name, out int id) ? $" && (int)e.ID == {id}" : $" && Name(e) == {CSharpText.Literal(name)}");
    }

    public Value Field(string name)
    {
        if (name.EndsWith(".$method"))
            throw new CannotExportException($"TraceEvent has nothing like '{name}'");
        if (name.StartsWith('$'))
            return Header(name);
        if (catalogued.Count > 0 && catalogued[^1].Text("name") != "ProcessInfo")
            return RuntimeField(name);
        return Inside($"Field(e, {CSharpText.Literal(name.Split('.')[0])})", name.Split('.')[1..]);
    }

    static Value Inside(string root, string[] path)
    {
        string raw = path.Aggregate(root, (owner, part) => $"Member({owner}, {CSharpText.Literal(part)})");
        return new Value($"Text({raw})", Length: $"(({raw} as Array)?.Length ?? Text({raw}).Length)");
    }

    Value Header(string name)
    {
        if (name is "$frames" or "$top")
            writer.Features.Add("STACKS");
        static Value Id(string id) => new($"({id} == Guid.Empty ? \"none\" : {id}.ToString())");
        return name switch
        {
            "$provider" => new("e.ProviderName"),
            "$name" when catalogued.Count > 0 => new("(int)e.ID", true, [.. catalogued.Select(entry => (entry.Text("name")!, entry["id"]!))]),
            "$name" when !tests.Any(test => test == "true" || test.Contains(Runtime)) => new("Name(e)"),
            "$id" => new("(int)e.ID", true),
            "$version" => new("e.Version", true),
            "$level" => new("(int)e.Level", true, [.. Enum.GetValues<System.Diagnostics.Tracing.EventLevel>().Select(level => ($"{level}", (JsonNode)$"{(int)level}"))]),
            // EventSource sets the four bits above these for its own use.
            "$keywords" => new("((long)e.Keywords & 0xFFF_FFFF_FFFF)", true, writer.Catalogue.Get("keywords").Entries(catalogued.FirstOrDefault().Text("provider") ?? "")),
            "$opcode" => new("(int)e.Opcode", true),
            "$thread" => new("e.ThreadID", true),
            "$processor" => new("(e.ProcessorNumber is -1 or 0xFFFF ? \"none\" : Text(e.ProcessorNumber))"),
            "$activity" => Id("e.ActivityID"),
            "$related" => Id("e.RelatedActivityID"),
            "$activity-path" => new("ActivityPath(e, e.ActivityID)"),
            "$related-path" => new("ActivityPath(e, e.RelatedActivityID)"),
            "$size" => new("e.EventDataLength", true),
            "$payload" => new("Convert.ToHexString(e.EventData()).ToLowerInvariant()"),
            "$fields" when catalogued.Count == 0 => new("string.Join(\",\", Described(e)?.Select(field => field.Key) ?? e.PayloadNames)"),
            "$frames" => new("Frames(e).Count()", true),
            "$top" => new("Text(Frames(e).FirstOrDefault())"),
            _ => throw new CannotExportException($"TraceEvent has nothing like '{name}' for {Label}"),
        };
    }

    // TraceEvent's own parser is preferred, as it is independent of this project. Where it lacks the field, the manifest's layout says where to read.
    Value RuntimeField(string name)
    {
        JsonNode[] owners = [.. catalogued.GroupBy(entry => entry.Text("id")).Select(versions => versions.MaxBy(entry => int.Parse(entry.Text("version")!))!)];
        Value[] values = [.. owners.Select(owner => RuntimeField(owner, name))];
        return values.DistinctBy(value => value.Code).Count() == 1 ? values[0] : values[^1] with
        {
            Code = $"({string.Concat(owners.Zip(values, (owner, value) => $"(int)e.ID == {owner.Text("id")} ? {value.Code} : ").SkipLast(1))}{values[^1].Code})",
        };
    }

    Value RuntimeField(JsonNode owner, string name)
    {
        JsonNode[] fields = owner.Items("fields");
        int index = Array.FindIndex(fields, field => field.Text("name") == name);
        string? type = index < 0 ? null : fields[index].Text("type");
        string[] path = name.Split('.');
        if (type is null or "other")
            return Inside(Layout.Decode(owner, [path[0]]), path) with { Names = Layout.ItemFields(fields.FirstOrDefault(field => field.Text("name") == path[0])).FirstOrDefault(field => field.Text("name") == path[^1])?.Entries("names") };
        (string, JsonNode)[]? names = type is "string" or "guid" ? null : fields[index].Entries("names");
        string[] theirs = payloadNames.Value.GetValueOrDefault((owner.Text("provider")!, int.Parse(owner.Text("id")!)), []);
        string? known = theirs.FirstOrDefault(their => their.Equals(name, StringComparison.OrdinalIgnoreCase));
        if (known == null && type == "string")
            known = theirs.ElementAtOrDefault(index);
        if (known != null)
        {
            writer.Features.Add(owner.Text("provider") == Runtime ? "CLR" : "RUNDOWN");
            return new Value($"Text(Field(e, {CSharpText.Literal(known)}))", Names: names, IsSigned32: type == "UInt32");
        }
        if (fields[..index].Any(field => field.Text("type") == "other"))
            return Inside(Layout.Decode(owner, path), path) with { Names = names };
        string offset = Offset(fields[..index]);
        string read = type switch
        {
            "Byte" or "SByte" => $"e.EventData()[{offset}]",
            "pointer" => $"(e.PointerSize == 8 ? BitConverter.ToUInt64(e.EventData(), {offset}) : BitConverter.ToUInt32(e.EventData(), {offset}))",
            "string" => $"Encoding.Unicode.GetString(e.EventData()[({offset})..]).Split('\\0')[0]",
            "guid" => $"new Guid(e.EventData().AsSpan({offset}, 16))",
            _ => $"BitConverter.To{type}(e.EventData(), {offset})",
        };
        return new Value($"Text({read} /* {CSharpText.Comment(name)} */)", Names: names);
    }

    static string Offset(JsonNode[] before)
    {
        string start = "";
        int bytes = 0, pointers = 0;
        string Sum() => start + bytes + (pointers > 0 ? $" + {pointers} * e.PointerSize" : "");
        foreach (JsonNode field in before)
        {
            if (field.Text("type") == "string")
                (start, bytes, pointers) = ($"AfterString(e, {Sum()}) + ", 0, 0);
            else if (field.Text("type") == "pointer")
                pointers++;
            else
                bytes += int.Parse(field.Text("size")!);
        }
        return Sum();
    }

    static Dictionary<(string, int), string[]> ListPayloadNames()
    {
        Dictionary<(string, int), string[]> found = [];
        Action<TraceEvent> note = template => found[(template.ProviderName, (int)template.ID)] = template.PayloadNames;

        // A parser's constructor needs a trace, and its list of events does not.
        foreach (Type parser in new[] { typeof(ClrTraceEventParser), typeof(ClrRundownTraceEventParser) })
            parser.GetMethod("EnumerateTemplates", BindingFlags.Instance | BindingFlags.NonPublic)!.Invoke(RuntimeHelpers.GetUninitializedObject(parser), [null, note]);
        return found;
    }
}
