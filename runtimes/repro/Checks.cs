using System.Text.Json.Nodes;
using System.Text.RegularExpressions;

namespace EpConform.Repro;

/// <summary>The end of a program: statements that measure, and what it then prints and returns.</summary>
/// <param name="Expected">A description, which may hold a scenario's variables.</param>
/// <param name="Actual">An expression.</param>
/// <param name="Holds">The condition for status 0.</param>
sealed record Verdict(List<string> Statements, string Expected, string Actual, string Holds);

/// <summary>Translates one item of a scenario's `expect`.</summary>
sealed class Checks(ProgramWriter writer, string kind, JsonNode check)
{
    readonly Matchers matchers = writer.Matchers;
    readonly List<string> statements = [];

    public Verdict Translate() => kind switch
    {
        "count" or "absent" => Count(),
        "fields" => Fields(),
        "values" => Values(),
        "order" => Order(),
        "increasing" => Increasing(),
        "pairs" => Pairs(),
        "share" or "stack" => Share(),
        "interval" => Interval(),
        "appears" => Appears(),
        "trace" => Trace(),
        Change.Kind => Observed(),
        "golden" => throw new CannotExportException("it compares the trace with a golden file. Name the build that passes as well, to export the change between the two"),
        _ => throw new CannotExportException($"a check of kind '{kind}' has no translation"),
    };

    // Declares a list of the selected events, and returns their description.
    string Select(string variable, JsonNode scope, params Selection[] selections)
    {
        string? session = scope.Text("session") ?? check.Text("session"), during = scope.Text("during") ?? check.Text("during");
        List<string> conditions = [selections.Length == 1 ? selections[0].Condition : string.Join(" ||\n        ", selections.Select(one => one.Condition).Distinct())];
        string words = string.Join(", ", selections.Select(one => one.Words).Distinct());
        if (scope.Text("thread") is "agent" or "other")
        {
            conditions.Add($"Text(e.ThreadID) {(scope.Text("thread") == "agent" ? "==" : "!=")} {writer.Text("${thread}")}");
            words += scope.Text("thread") == "agent" ? " on the main thread" : " on other threads";
        }
        if (writer.TimeRange(during, session, selections.Any(one => one.MayOccurUnprompted)) is var (begin, end))
            conditions.Add($"{begin} <= e.TimeStampQPC && e.TimeStampQPC <= {end}");
        statements.Add($"var {variable} = Read({writer.Trace(session)}){string.Concat(conditions.Select(condition => $"\n    .Where(e => {condition})"))}.ToList();");
        return words + writer.SessionWords(session);
    }

    // With `per`, each group is measured and judged alone.
    Verdict Measured(string expected, string measure, Func<string, string> show, Func<string, string> holds)
    {
        string? key = check.Text("per") switch { "thread" => "e.ThreadID", "activity" => "e.ActivityID", _ => null };
        if (key == null)
            return new([.. statements, $"var actual = events{measure};"], expected, show("actual"), holds("actual"));
        return new([.. statements, $"var actual = events.GroupBy(e => {key}).Select(group => group.ToList(){measure}).ToList();"],
            $"for each {check.Text("per")}, {expected}", $"Show(actual.Select(group => {show("group")}))", $"actual.Count > 0 && actual.All(group => {holds("group")})");
    }

    Verdict Count()
    {
        var selection = new Selection(writer, check);
        string words = Select("events", check, selection), measure = ".Count";
        if (check.Text("distinct") is string distinct)
            (words, measure) = ($"different values of {distinct} in {words}", $".Select(e => {selection.Field(distinct).Code}).Distinct().Count()");
        if (check.Text("sum") is string sum)
            (words, measure) = ($"{sum}, summed over the {words},", $".Sum(e => {AsNumber(selection.Field(sum))})");
        if (check.Flag("plus-lost"))
            (words, measure) = (words + ", counting those reported as lost", $"{measure} + LostEvents({writer.Trace(check.Text("session"))})");
        if (check.Get("same-as") is JsonNode other)
        {
            string others = Select("known", other, new Selection(writer, other));
            return new([.. statements, $"var actual = events{measure};"], $"as many {words} as {others}", "$\"{actual} and {known.Count}\"", "actual > 0 && actual == known.Count");
        }
        JsonNode bounds = kind == "absent" ? "0" : check.Get("equals") ?? new JsonObject { ["min"] = check.Text("min") ?? "1" };
        if (check.Text("max") is string most)
            bounds["max"] = most;
        return Measured($"{(check.Get("sum") == null ? "the number of " : "")}{words} is {matchers.Describe(bounds, new(""))}", measure, count => count, count => matchers.Test(bounds, new(count, IsNumber: true)));
    }

    static string AsNumber(Value value) => value.IsNumber ? value.Code : $"Number({value.Code})";

    Verdict Fields()
    {
        var selection = new Selection(writer, check);
        string words = Select("events", check, selection);
        (string Name, JsonNode Matcher, Value Value)[] fields = [.. check.Entries("are").Select(entry => (entry.Key, entry.Value, selection.Field(entry.Key)))];
        statements.Add($"bool IsRight(TraceEvent e) => {string.Join(" &&\n    ", fields.Select(field => matchers.TestWithNames(field.Matcher, field.Value)))};");
        string shown = string.Join(" +\n    ", fields.Select((field, i) => $"{CSharpText.Literal($"{(i > 0 ? " " : "")}{field.Name.TrimStart('$')}=")} + {field.Value.Code}"));
        statements.Add($"var actual = events.OrderBy(IsRight).Select(e => {shown}).Distinct();");
        return new(statements, $"{words}, each with {string.Join(", ", fields.Select(field => $"{field.Name.TrimStart('$')}={matchers.Describe(field.Matcher, field.Value)}"))}",
            "Show(actual)", "events.Count > 0 && events.All(IsRight)");
    }

    Verdict Values()
    {
        var selection = new Selection(writer, check);
        string words = Select("events", check, selection), name = check.Text("field")!;
        Value value = selection.Field(name);
        JsonNode[] wanted = check.Items("are");
        return Measured($"{name.TrimStart('$')} of the {words} is [{string.Join(", ", wanted.Select(one => matchers.Describe(one, value)))}]",
            $".Select(e => {value.Code}).ToList()", list => $"Show({list})",
            list => string.Join(" && ", [$"{list}.Count == {wanted.Length}", .. wanted.Select((one, i) => matchers.Test(one, value with { Code = $"{list}[{i}]", Length = null }))]));
    }

    Verdict Order()
    {
        Selection[] items = [.. check.Items("events").Select(item => new Selection(writer, item))];
        Select("events", check, items);
        static string Label(Selection item) => item.Words.Replace(" events", "");
        Selection[] different = [.. items.DistinctBy(Label)];
        statements.Add($"string Label(TraceEvent e) =>{string.Concat(different[..^1].Select(item => $"\n    {item.Condition} ? {writer.Text(Label(item))} :"))}\n    {writer.Text(Label(different[^1]))};");
        statements.Add($"string[] expected = [{string.Join(", ", items.Select(item => writer.Text(Label(item))))}];");
        string mode = check.Text("mode") ?? "exact";
        return Measured($"[{string.Join(", ", items.Select(Label))}]{mode switch { "cycle" => ", in whole rounds", "phases" => ", each once or more", _ => "" }}",
            ".Select(Label).ToList()", list => $"Show({list})", list => mode switch
            {
                "cycle" => $"{list}.Count > 0 && {list}.Chunk(expected.Length).All(expected.SequenceEqual)",
                "phases" => $"{list}.Where((e, i) => i == 0 || e != {list}[i - 1]).SequenceEqual(expected)",
                _ => $"{list}.SequenceEqual(expected)",
            });
    }

    Verdict Increasing()
    {
        var selection = new Selection(writer, check);
        string words = Select("events", check, selection), name = check.Text("field")!;
        JsonNode rise = check.Get("by") ?? new JsonObject { ["min"] = "1" };
        JsonNode? from = check.Get("from");
        return Measured($"{name.TrimStart('$')} of the {words} rises by {matchers.Describe(rise, new(""))} each time{(from == null ? "" : $", from {from}")}",
            $".Select(e => {AsNumber(selection.Field(name))}).ToList()", list => $"Show({list})",
            list => $"{list}.Count > 0 && {(from == null ? "" : matchers.Test(from, new($"{list}[0]", true)) + " && ")}" +
                $"{list}.Zip({list}.Skip(1)).All(e => {matchers.Test(rise, new("(e.Second - e.First)", true))})");
    }

    Verdict Pairs()
    {
        Selection start = new(writer, check["start"]!), stop = new(writer, check["stop"]!);
        Selection[] inner = check.Get("inner") is JsonNode node ? [new(writer, node)] : [];
        Select("events", check, [start, stop, .. inner]);
        string? by = check.Text("by");
        bool isNested = check.Text("nested") == null || check.Flag("nested");
        string[] shared = [.. check.Items("by").Concat(check.Items("same")).Select(field => field.ToString())];
        var both = new Selection(writer, new JsonArray([.. check.Items("start").Concat(check.Items("stop")).Concat(check.Items("inner")).Select(one => (one.Get("of") ?? one).DeepClone())]));
        statements.Add($"string Id(TraceEvent e) => {(by == "$activity" ? "e.ActivityID.ToString()" : by == null ? "\"\"" : $"Text({both.Field(by).Code})")};");
        Selection ends = new(writer, new JsonArray([.. check.Items("start").Concat(check.Items("stop")).Select(one => (one.Get("of") ?? one).DeepClone())]));
        string same = string.Concat(check.Items("same").Select(field => $" + \" \" + {ends.Field(field.ToString()).Code}"));
        statements.Add($"string Key(TraceEvent e) => Id(e){same};");
        string activity = by != "$activity" ? "" : """

                    if (e.ActivityID == Guid.Empty || !seen.Add(e.ActivityID))
                        problems.Add($"the id {e.ActivityID} is zero or was used before");
            """ + (!isNested ? "" : """

                    if (last != null && e.RelatedActivityID != last.ActivityID)
                        problems.Add($"{e.ActivityID} is not related to the enclosing activity");
            """);
        statements.Add($$"""
            var (open, problems, pairs, depth) = (new List<TraceEvent>(), new List<string>(), 0, 0);{{(activity == "" ? "" : "\nvar seen = new HashSet<Guid>();")}}
            foreach (TraceEvent e in events)
            {
                TraceEvent? last = open.LastOrDefault(other => {{(isNested ? "other.ThreadID == e.ThreadID" : "Id(other) == Id(e)")}});
                if ({{start.Condition}})
                {{{activity}}
                    open.Add(e);
                    depth = Math.Max(depth, open.Count({{(isNested ? "other => other.ThreadID == e.ThreadID" : "")}}));
                }
                else if ({{stop.Condition}})
                {
                    if (last != null && open.Remove(last) && Key(last) == Key(e))
                        pairs++;
                    else
                        problems.Add($"the stop event {Key(e)} does not match a start");
                }{{(inner.Length == 0 ? "" : "\n    else if (last == null || Id(last) != Id(e))\n        problems.Add($\"{e.EventName} does not have the id of the open pair\");")}}
            }
            problems.AddRange(open.Select(e => $"the start event {Key(e)} has no stop"));
            """);
        (string Name, string Code, JsonNode Matcher)[] totals =
            [("pairs", "pairs", check.Get("count") ?? new JsonObject { ["min"] = "1" }), .. check.Get("depth") is JsonNode deepest ? [("deep", "depth", deepest)] : Array.Empty<(string, string, JsonNode)>()];
        return new(statements,
            $"{string.Join(", ", totals.Select(total => $"{matchers.Describe(total.Matcher, new(""))} {total.Name}"))}, 0 problems: each {start.Label} has its {stop.Label}" +
                (shared.Length > 0 ? $", with the same {string.Join(" and ", shared).Replace("$", "")}" : "") + (by == "$activity" ? ", and an activity id of its own" : ""),
            "$\"{pairs} pairs, {depth} deep, {problems.Count} problems: {Show(problems.Distinct().Take(3))}\"",
            string.Join(" && ", ["problems.Count == 0", .. totals.Select(total => matchers.Test(total.Matcher, new(total.Code, true)))]));
    }

    Verdict Share()
    {
        var selection = new Selection(writer, check);
        string words = Select("events", check, selection);
        List<(string Test, string Words)> expectations = [.. check.Entries("having").Select(entry =>
            (matchers.TestWithNames(entry.Value, selection.Field(entry.Key)), $"{entry.Key.TrimStart('$')}={matchers.Describe(entry.Value, selection.Field(entry.Key))}"))];
        static string Glob(JsonNode method) => Regex.Escape(method.ToString()).Replace(@"\*", ".*").Replace(@"\?", ".");
        if (check.Get("top") is JsonNode top)
            expectations.Add(($"Regex.IsMatch({selection.Field("$top").Code}, {writer.Text($"^{Glob(top)}$")})", $"{top} at the top of the stack"));
        if (check.Get("frames") is JsonNode frames)
            expectations.Add((matchers.Test(frames, selection.Field("$frames")), $"{matchers.Describe(frames, new(""))} frames"));
        if (check.Items("has") is [_, ..] methods)
        {
            writer.Features.Add("STACKS");
            expectations.Add(($"Regex.IsMatch(string.Join('\\n', Frames(e)), {writer.Text($"(?m)^{string.Join(@"\n(.*\n)*", methods.Select(Glob))}$")})", $"{string.Join(", then ", methods.AsEnumerable())} on the stack"));
        }
        decimal least = decimal.Parse(check.Text("min") ?? check.Text("share") ?? (kind == "stack" ? "1" : "0")), most = decimal.Parse(check.Text("max") ?? "1");
        statements.Add($"int actual = events.Count(e => {string.Join(" && ", expectations.Select(expectation => expectation.Test))});");
        return new(statements, $"{(least == 1 ? "all" : $"{least * 100:0.#}% to {most * 100:0.#}%")} of the {words} have {string.Join(" and ", expectations.Select(expectation => expectation.Words))}",
            "$\"{actual} of {events.Count} events\"", $"events.Count > 0 && actual >= {least}m * events.Count" + (most < 1 ? $" && actual <= {most}m * events.Count" : ""));
    }

    // The margins are those of docs/timing.md. A busy machine can lengthen gaps but not shorten them, so the short ones count.
    Verdict Interval()
    {
        string words = Select("events", check, new Selection(writer, check));
        decimal ms = decimal.Parse(check.Text("ms") ?? check.Text("at-least-ms")!);
        statements.Add("var gaps = events.GroupBy(e => e.ThreadID)\n    .SelectMany(thread => thread.Zip(thread.Skip(1), (last, e) => e.TimeStampRelativeMSec - last.TimeStampRelativeMSec))\n    .OrderBy(e => e).ToList();");
        return new(statements, $"{(check.Text("ms") == null ? "at least " : "")}{ms} ms between {words}",
            "$\"{events.Count} events, with a median gap of {gaps.ElementAtOrDefault(gaps.Count / 2):0.###} ms\"",
            check.Text("ms") == null
                ? $"events.Count > 0 && (gaps.Count == 0 || gaps[gaps.Count / 2] >= {ms * 0.9m})"
                : $"gaps.Count > 0 && gaps[gaps.Count / 2] >= {ms * 0.9m} && gaps[gaps.Count / 10] <= {(ms * 1.15m) + 0.5m}");
    }

    Verdict Appears()
    {
        JsonNode other = check["in"]!;
        Selection selection = new(writer, check), source = new(writer, other);
        string words = Select("events", check, selection), others = Select("known", other, source);
        JsonNode[] fields = check.Items("field"), theirs = other.Get("field") == null ? fields : other.Items("field");
        static string Key(Selection owner, JsonNode[] names) =>
            string.Join(" + \" \" + ", names.Select(name => owner.Field(name.ToString())).Select(value => value.IsNumber ? $"Text({value.Code})" : value.Code));
        statements.Add($"var seen = known.ToLookup(e => {Key(source, theirs)});");
        string found = check.Flag("earlier") ? "Any(other => other.TimeStampQPC <= e.TimeStampQPC)" : "Any()";
        statements.Add($"var actual = events.Where(e => !seen[{Key(selection, fields)}].{found}).Select(e => {Key(selection, fields)}).ToList();");
        return new(statements, $"{words}, each with the {string.Join(" and ", fields.AsEnumerable()).Replace("$", "")} of one of the {(check.Flag("earlier") ? "earlier " : "")}{others}",
            "$\"{events.Count} events, with no match for {Show(actual)}\"", "events.Count > 0 && actual.Count == 0");
    }

    // Compares a summary of some events with that of the old build, which Exporter.Measure fills in.
    Verdict Observed()
    {
        var selection = new Selection(writer, check);
        string words = Select("events", check, selection), name = check.Text("field") ?? "";
        string Set(string item) => $"string.Join(\", \", events.Select(e => {item}).Distinct().OrderBy(e => e))";
        (string what, string measure) = check.Text("view") switch
        {
            "presence" => ($"{words} are", "events.Count > 0 ? \"present\" : \"absent\""),
            "count" => ($"the number of {words} is", "Text(events.Count)"),
            "stacks" => ($"{words} have", Set($"{selection.Field("$frames").Code} > 0 ? \"a stack\" : \"no stack\"")),
            "zero" => ($"{name} of the {words} is", Set($"Text({selection.Field(name).Code}) is \"0\" or \"\" ? \"zero or empty\" : \"set\"")),
            _ => ($"{name.TrimStart('$')} of the {words} is", Set(selection.Field(name).Code)),
        };
        string old = (check.Text("old") ?? "").Replace("${", "$${");
        return new([.. statements, $"string actual = {measure};"], $"{what} {old}", "actual", $"actual == {writer.Text(old)}");
    }

    Verdict Trace()
    {
        string trace = writer.Trace(check.Text("session"));
        (string Key, JsonNode Matcher, Value Value)[] facts = [.. ((JsonObject)check).Where(entry => entry.Key != "session").Select(entry => (entry.Key, entry.Value!, entry.Key switch
        {
            "lost" => new Value($"LostEvents({trace})", true),
            "events" => new Value($"Read({trace}).Count", true),
            "pid" => new Value($"Read({trace})[0].ProcessID", true),
            "pointer-size" => new Value($"Read({trace})[0].PointerSize", true),
            "ended" => new Value($"Text(TryReading({trace}) == \"a whole trace\")"),
            _ => throw new CannotExportException($"TraceEvent does not give a trace's {entry.Key}"),
        }))];
        return new([], "a trace with " + string.Join(", ", facts.Select(fact => $"{fact.Key} {matchers.Describe(fact.Matcher, fact.Value)}")),
            string.Join(" + ", facts.Select((fact, i) => $"\"{(i > 0 ? ", " : "")}{fact.Key} \" + {fact.Value.Code}")),
            string.Join(" && ", facts.Select(fact => matchers.Test(fact.Matcher, fact.Value))));
    }
}
