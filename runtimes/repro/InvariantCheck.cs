using System.IO.Enumeration;
using System.Text.Json.Nodes;

namespace EpConform.Repro;

/// <summary>
/// Translates a broken semantic invariant (docs/invariants.md) into a loop over the trace: the statement that failed,
/// and those that fill the table columns that it reads. Each column becomes a variable.
/// </summary>
sealed partial class InvariantCheck(ProgramWriter writer, Names names, Finding finding)
{
    const string Overlap = "ranges that do not overlap";

    readonly JsonNode[] blocks = finding.Request.Items("invariants");
    readonly string eventName = finding.Failure.Get("values").Text("event")!;
    readonly JsonNode session = writer.Session(finding.Failure.Get("values").Text("session"));

    // A null column stands for which rows there are.
    readonly Dictionary<(string Table, string? Column), string> variables = [];
    readonly HashSet<JsonNode> kept = [];
    JsonNode failed = null!;

    static JsonNode BlockOf(JsonNode statement) => statement.Parent!.Parent!;

    static bool Matches(JsonNode[] patterns, string? name) => patterns.Any(pattern => FileSystemName.MatchesSimpleExpression(pattern.ToString(), name, ignoreCase: false));

    public Verdict Translate()
    {
        string? requirement = finding.Failure.Text("expected");
        failed = blocks.Where(block => Finding.SemanticPrefix + block.Get("invariant").Text("name") == finding.Name && Matches(block.Items("events"), eventName))
            .SelectMany(block => block.Items("statements"))
            .FirstOrDefault(statement => requirement == Overlap ? statement.Get("row").Text("column") == "size" : statement.Text("source") == requirement)
            ?? throw new CannotExportException("the statement that failed is not among those of the invariant");
        Keep(failed);
        if (requirement == Overlap || (failed.Text("kind") == "refer" && failed.Get("value") != null))
            Array.ForEach(["start", "size"], column => Need(failed["row"].Text("table")!, column));
        else if (failed.Text("kind") is "refer" or "agree")
            Need(failed["row"].Text("table")!, failed.Text("kind") == "agree" ? failed["row"].Text("column") : null);

        string loop = $"foreach (TraceEvent e in Read({writer.Trace(session.Text("name"))}))\n{Braces(Handlers())}";
        JsonNode invariant = BlockOf(failed)["invariant"]!;
        return new(
            [.. variables.Select(Declaration), "var (tried, problems) = (0, new List<string>());", .. failed.Text("kind") == "refer" ? ["var pending = new HashSet<string>();"] : Array.Empty<string>(), loop, .. AtEnd(requirement == Overlap)],
            $"no {eventName} event {(requirement!.IndexOfAny(['@', '$']) < 0 ? $"breaks {requirement}" : $"breaks the rule: {finding.Title}")}".Replace("${", "$${"),
            "$\"{problems.Count} of {tried} are wrong: {Show(problems.Distinct().Take(3))}\"",
            invariant.Flag("is-typical") ? "problems.Count <= tried / 2" : invariant.Text("tolerated") == "0" ? "problems.Count == 0" : $"problems.Count <= {invariant.Text("tolerated")}");
    }

    static IEnumerable<JsonNode> Nodes(JsonNode? expression) => expression == null ? [] : expression.Items("operands").SelectMany(Nodes).Prepend(expression);

    static IEnumerable<JsonNode> ReadBy(JsonNode statement, bool withValue) =>
        new[] { withValue ? statement.Get("value") : null, statement.Get("condition"), BlockOf(statement).Get("condition") }.Concat(statement.Get("row").Items("operands")).SelectMany(Nodes);

    // A `set` may be needed only for making its row.
    bool NeedsValue(JsonNode statement) => statement == failed || (statement.Get("value") != null && variables.ContainsKey(CellOf(statement["row"]!)));

    static (string Table, string? Column) CellOf(JsonNode cell) => (cell.Text("table")!, cell.Text("column"));

    void Keep(JsonNode statement)
    {
        kept.Add(statement);
        foreach (JsonNode cell in ReadBy(statement, NeedsValue(statement)).Where(node => node.Text("table") is not (null or "runtime")))
            Need(cell.Text("table")!, cell.Text("column"));
    }

    void Need(string table, string? column)
    {
        if (variables.ContainsKey((table, column)))
            return;
        variables[(table, column)] = names.Unique($"{table} {column ?? "rows"}");
        foreach (JsonNode statement in StatementsOn(table).Where(statement => statement.Text("kind") is "drop" or "clear" || column == null || Writes(statement, column)))
            Keep(statement);
    }

    IEnumerable<JsonNode> StatementsOn(string table) => blocks.SelectMany(block => block.Items("statements"))
        .Where(statement => statement.Get("row").Text("table") == table && statement.Text("kind") != "refer" && (statement == failed || ScopesOf(BlockOf(statement)).Any()));

    static bool Writes(JsonNode statement, string? column) => statement.Get("value") != null && statement["row"].Text("column") == column;

    bool HasKeys(string table) => StatementsOn(table).Any(statement => statement["row"].Items("operands").Length > 0);

    string Declaration(KeyValuePair<(string Table, string? Column), string> variable)
    {
        string type = IsNumeric(variable.Key, []) ? "double?" : "string?";
        return variable.Key.Column == null ? $"var {variable.Value} = new HashSet<string>();"
            : HasKeys(variable.Key.Table) ? $"var {variable.Value} = new Dictionary<string, {type}>();"
            : $"{type} {variable.Value} = null;";
    }

    // The runtime's events need their layouts, so each has a scope. An EventSource's describe themselves.
    IEnumerable<Scope> ScopesOf(JsonNode block)
    {
        string[] enabled = [.. session.Items("providers").Select(provider => provider.Text("name")!), "Microsoft-DotNETCore-EventPipe",
            .. session.Text("rundown") != "0x0" ? [Selection.Runtime + "Rundown"] : Array.Empty<string>()];
        bool IsEnabled(string? provider) => session.Text("via") == "env" || enabled.Contains("*") || enabled.Contains(provider, StringComparer.OrdinalIgnoreCase);
        if (!block.Items("providers").Any(provider => provider.ToString().StartsWith(Selection.Runtime) || provider.ToString().StartsWith("Microsoft-DotNET")))
            return [new Scope(block, null, null)];
        return writer.Catalogue.Items("events")
            .Where(entry => IsEnabled(entry.Text("provider")) && Matches(block.Items("providers"), entry.Text("provider")) && Matches(block.Items("events"), entry.Text("name")))
            .GroupBy(entry => (entry.Text("provider"), entry.Text("id")), (_, versions) => versions.OrderBy(entry => int.Parse(entry.Text("version")!)))
            .Select(versions => new Scope(block, versions.Last(), versions.First()));
    }

    static string Braces(IEnumerable<string> statements) => $"{{\n{ProgramWriter.Indent(string.Join('\n', statements))}\n}}";

    static string Under(string header, string[] statements) =>
        statements is [string only] && !only.Contains('\n') ? $"{header}\n    {only}" : $"{header}\n{Braces(statements)}";

    // One `if` for the events that have the same code.
    IEnumerable<string> Handlers() => blocks.Where(block => block.Items("statements").Any(kept.Contains)).SelectMany(ScopesOf)
        .Select(scope => (Scope: scope, Code: BlockCode(scope))).Where(block => block.Code.Length > 0)
        .GroupBy(block => EventTest(block.Scope), (test, all) => (Test: test, Body: Braces([
            .. all.SelectMany(block => block.Scope.Used).ToHashSet() is { Count: > 0 } used
                ? [$"var payload = {(all.First().Scope.Event is JsonNode entry ? Layout.Decode(entry, used) : "Payload.Of(e)")};"]
                : Array.Empty<string>(),
            .. all.SelectMany(block => block.Code)])))
        .GroupBy(handler => handler.Body, (body, same) => $"if ({string.Join(" ||\n    ", same.Select(handler => handler.Test))})\n{body}");

    static string EventTest(Scope scope)
    {
        if (scope.Event is JsonNode entry)
            return $"e.ProviderName == {CSharpText.Literal(entry.Text("provider")!)} && (int)e.ID == {entry.Text("id")} /* {CSharpText.Comment(entry.Text("name")!)} */";
        static string? Test(string text, JsonNode[] patterns) => patterns.Any(pattern => pattern.ToString() == "*") ? null
            : patterns is [JsonNode one] && !one.ToString().Contains('*') ? $"{text} == {CSharpText.Literal(one.ToString())}"
            : $"Regex.IsMatch({text}, {CSharpText.Literal($"^({string.Join('|', patterns.Select(pattern => pattern.ToString().Replace("*", ".*")))})$")})";
        return string.Join(" && ", new[] { Test("e.ProviderName", scope.Block.Items("providers")), Test("Name(e)", scope.Block.Items("events")) }.OfType<string>().DefaultIfEmpty("true"));
    }

    string[] BlockCode(Scope scope)
    {
        string[] code = [.. scope.Block.Items("statements").Where(statement => kept.Contains(statement) && ReadBy(statement, NeedsValue(statement)).All(scope.Has))
            .SelectMany(statement => Guarded(statement.Get("condition"), StatementCode(statement, scope), scope)).Distinct()];
        code = Guarded(scope.Block.Get("condition"), code, scope);
        if (code.Length == 0 || scope.Block.Text("each") is not string array)
            return code;
        if (array == "$stack")
            throw new CannotExportException("it follows the addresses of a stack, which TraceEvent gives only as methods");
        scope.Used.Add(array);
        return [Under($"foreach (Payload item in payload.Items({CSharpText.Literal(array)}))", code)];
    }

    string[] Guarded(JsonNode? condition, string[] code, Scope scope) => condition == null || code.Length == 0 ? code : [Under($"if ({Is(condition, true, scope)})", code)];

    string[] StatementCode(JsonNode statement, Scope scope)
    {
        JsonNode? row = statement.Get("row"), value = statement.Get("value");
        string kind = statement.Text("kind")!;
        bool isJudged = statement == failed && (scope.Event == null || scope.Event.Text("name") == eventName);
        string[] Judge(string isWrong, params JsonNode[] shown) => ["tried++;", Under($"if ({isWrong})", [$"problems.Add($\"{Shown(shown, scope)}\");"])];
        if (kind == "require")
            return isJudged ? Judge(Is(value!, false, scope), value!) : [];
        if (kind == "refer" && !isJudged)
            return [];
        if (kind == "refer" && value != null)
            return ["tried++;", $"pending.Add($\"{{{AsText(Translate(value, scope))}}}\");"];

        KeyValuePair<(string Table, string? Column), string>[] columns = [.. variables.Where(variable => variable.Key.Table == row.Text("table"))];
        if (kind == "clear" || (kind == "drop" && !HasKeys(row.Text("table")!)))
            return [.. columns.Select(column => column.Key.Column == null || HasKeys(column.Key.Table) ? $"{column.Value}.Clear();" : $"{column.Value} = null;")];
        string key = Key(row!, scope);
        string? rows = variables.GetValueOrDefault((row.Text("table")!, null));
        List<string> code = kind switch
        {
            "refer" => ["tried++;", Under($"if (!{rows}.Contains({key}))", [$"pending.Add({key});"])],
            "drop" => [.. columns.Select(column => $"{column.Value}.Remove({key});")],
            "set" or "agree" when rows == null => [],
            "set" or "agree" when failed.Text("kind") == "refer" && failed["row"].Text("table") == row.Text("table") => [$"{rows}.Add({key});", $"pending.Remove({key});"],
            "set" or "agree" => [$"{rows}.Add({key});"],
            _ => throw new CannotExportException($"the statement '{statement.Text("source")}' has no translation"),
        };
        if (kind is "set" or "agree" && NeedsValue(statement))
        {
            Term old = Translate(row!, scope), given = Translate(value!, scope);
            string place = variables[CellOf(row!)] + (row.Items("operands").Length > 0 ? $"[{key}]" : ""), stored = old.Number != null ? AsNumber(given) : AsText(given);
            if (kind == "agree" && isJudged)
                code.AddRange(Judge(Equality(given, old, false), value!, row!));
            code.Add($"{place} = {(kind == "agree" ? $"{old.Number ?? old.Text} ?? " : "")}{stored};");
        }
        return KeyIsKnown(row!, scope) is string isKnown && code.Count > 0 ? [Under($"if ({isKnown})", [.. code])] : [.. code];
    }

    // The inside of an interpolated string.
    string Shown(JsonNode[] expressions, Scope scope) => string.Join(' ', expressions.SelectMany(Nodes).Where(node => node.Text("source") != null && node.Text("operation") != "has")
        .DistinctBy(node => node.Text("source")).Select(node => (Name: node.Text("table") == null ? node.Text("source")!.TrimStart('$') : $"{node.Text("table")}.{node.Text("column")}", Term: Translate(node, scope)))
        .Select(part => CSharpText.Literal(part.Name)[1..^1].Replace("{", "{{").Replace("}", "}}") + (part.Term.Number == null ? $"='{{{part.Term.Text}}}'" : $"={{{part.Term.Text ?? part.Term.Number}}}")));

    IEnumerable<string> AtEnd(bool isOverlap)
    {
        if (failed.Text("kind") != "refer" && !isOverlap)
            yield break;
        string table = failed["row"].Text("table")!;
        if (!isOverlap && failed.Get("value") == null)
        {
            yield return $"problems.AddRange(pending.Select(key => $\"no event describes {failed.Text("blamed")} {{key}}\"));";
            yield break;
        }
        yield return $"var ranges = {variables[(table, "start")]}.Select(row => (Start: row.Value, End: row.Value + {variables[(table, "size")]}.GetValueOrDefault(row.Key))).OrderBy(range => range.Start).ToList();";
        yield return isOverlap
            ? "tried = ranges.Count;\nproblems.AddRange(ranges.Zip(ranges.Skip(1)).Where(pair => pair.First.End > pair.Second.Start).Select(pair => $\"{pair.First} overlaps {pair.Second}\"));"
            : $"problems.AddRange(pending.Where(address => !ranges.Any(range => range.Start <= Real(address) && Real(address) < range.End)).Select(address => $\"{{address}} is in none of the {table}\"));";
    }
}
