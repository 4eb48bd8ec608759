using System.Text.Json.Nodes;

namespace EpConform.Repro;

// An unknown value is null. A condition is written for one answer, true or false, and does not hold if the answer is unknown.
sealed partial class InvariantCheck
{
    /// <summary>An expression as a number, as a text, or for an EventSource's field as either.</summary>
    sealed record Term(string? Number, string? Text, bool MayBeUnknown);

    /// <summary>A block, and the newest and the oldest version of one runtime event that it is for.</summary>
    sealed record Scope(JsonNode Block, JsonNode? Event, JsonNode? Oldest)
    {
        public HashSet<string> Used { get; } = [];

        public JsonNode? Find(JsonNode? version, string? name) =>
            Layout.ItemFields(version.Items("fields").FirstOrDefault(field => field.Text("name") == Block.Text("each"))).Concat(version.Items("fields"))
                .FirstOrDefault(field => field.Text("name") == name);

        public bool Has(JsonNode expression) => Event == null || expression.Text("operation") != "field" || Find(Event, expression.Text("source")) != null;
    }

    static readonly Dictionary<string, string> opposites = new() { ["<"] = ">=", ["<="] = ">", [">"] = "<=", [">="] = "<" };

    static string AsNumber(Term term) => term.Number ?? $"Real({term.Text})";

    static string AsText(Term term) => term.Text ?? $"{term.Number}{(term.MayBeUnknown ? "?" : "")}.ToString()";

    string Key(JsonNode row, Scope scope) => row.Items("operands").Length == 0
        ? "\"\""
        : $"$\"{string.Join(' ', row.Items("operands").Select(part => Translate(part, scope)).Select(part => $"{{{part.Text ?? part.Number}}}"))}\"";

    string? KeyIsKnown(JsonNode row, Scope scope) =>
        row.Items("operands").Select(part => Translate(part, scope)).Where(part => part.MayBeUnknown).Select(part => $"{part.Text ?? part.Number} != null").ToArray() is [_, ..] tests
            ? string.Join(" && ", tests)
            : null;

    bool IsNumeric((string Table, string? Column) cell, HashSet<(string, string?)> seen)
    {
        bool IsNumber(JsonNode value, JsonNode block) => value.Text("operation") switch
        {
            "cell" => IsNumeric(CellOf(value), seen),
            "field" => ScopesOf(block).Any(scope => scope.Find(scope.Event, value.Text("source")).Text("type") is not (null or "string" or "guid")),
            "either" or "??" => value.Items("operands")[^2..].Any(choice => IsNumber(choice, block)),
            "constant" => value.Get("number") != null,
            null => Variable(value.Text("source")!).Text == null,
            string operation => operation is not ("before" or "after"),
        };
        return seen.Add(cell) && StatementsOn(cell.Table).Any(statement => Writes(statement, cell.Column) && IsNumber(statement["value"]!, BlockOf(statement)));
    }

    Term Variable(string name) => name switch
    {
        "$thread" => new("e.ThreadID", null, false),
        "$time" => new("e.TimeStampRelativeMSec", null, false),
        "$version" => new("e.Version", null, false),
        "$opcode" => new("((int)e.Opcode)", null, false),
        "$pointer_size" => new("e.PointerSize", null, false),
        "$processors" => new("Environment.ProcessorCount", null, false),
        "$from_start" => new(session.Text("via") is "ipc" or "step" ? "0" : "1", null, false),
        "$index" => new("item.Number(\"$index\")", null, true),
        "$item" => new("item.Number(\"$item\")", "item.Text(\"$item\")", true),
        "$activity" => new(null, "Id(e.ActivityID)", false),
        "$related" => new(null, "Id(e.RelatedActivityID)", false),
        "$activity_path" => new(null, "ActivityPath(e, e.ActivityID)", false),
        "$related_path" => new(null, "ActivityPath(e, e.RelatedActivityID)", false),
        "$provider" => new(null, "e.ProviderName", false),
        "$event" => new(null, "Name(e)", false),
        _ => throw new CannotExportException($"the invariant's {name} has no translation"),
    };

    Term RuntimeFact(string? column) => column switch
    {
        "major" => new("Environment.Version.Major", null, false),
        "minor" => new("Environment.Version.Minor", null, false),
        "patch" => new("Environment.Version.Build", null, false),
        _ => new(null, CSharpText.Literal(finding.Case["target"].Text(column!) is string fact && column != "name" ? fact : "coreclr"), false),
    };

    static Term Field(string name, Scope scope)
    {
        scope.Used.Add(name);
        string owner = scope.Block.Text("each") == null ? "payload" : "item", number = $"{owner}.Number({CSharpText.Literal(name)})", text = $"{owner}.Text({CSharpText.Literal(name)})";
        bool mayBeMissing = scope.Find(scope.Oldest, name) == null;
        return scope.Find(scope.Event, name).Text("type") switch
        {
            null => new(number, text, true),
            "string" or "guid" => new(null, text, mayBeMissing),
            _ => new(number, null, mayBeMissing),
        };
    }

    Term Translate(JsonNode expression, Scope scope)
    {
        string? operation = expression.Text("operation");
        JsonNode[] operands = expression.Items("operands");
        Term[] terms = operation is "cell" or "has" or "named" ? [] : [.. operands.Select(operand => Translate(operand, scope))];
        bool mayBeUnknown = terms.Any(term => term.MayBeUnknown) || operation == "named";
        string Number(int i) => AsNumber(terms[i]);
        string Text(int i) => AsText(terms[i]);
        Term Choice(Term[] choices, Func<Func<Term, string>, string> code, bool isOpen) =>
            choices.Any(choice => choice.Text == null) ? new(code(AsNumber), null, isOpen) : new(null, code(AsText), isOpen);
        switch (operation)
        {
            case null:
                return expression.Text("source") == "$event" && scope.Event != null ? new(null, CSharpText.Literal(scope.Event.Text("name")!), false) : Variable(expression.Text("source")!);
            case "constant":
                return new(expression.Text("number"), expression.Text("text") is string text ? CSharpText.Literal(text) : null, false);
            case "field":
                return Field(expression.Text("source")!, scope);
            case "cell" when expression.Text("table") == "runtime":
                return RuntimeFact(expression.Text("column"));
            case "cell":
                string cell = variables[CellOf(expression)] + (operands.Length > 0 ? $".GetValueOrDefault({Key(expression, scope)})" : "");
                return IsNumeric(CellOf(expression), []) ? new(cell, null, true) : new(null, cell, true);
            case "??":
                return !terms[0].MayBeUnknown ? terms[0] : Choice(terms, form => $"({form(terms[0])} ?? {form(terms[1])})", terms[1].MayBeUnknown);
            case "either":
                return Choice(terms[1..], form => $"({Is(operands[0], true, scope)} ? {form(terms[1])} : " +
                    (terms[0].MayBeUnknown ? $"{Is(operands[0], false, scope)} ? {(form(terms[2]) == terms[2].Text ? "" : "(double?)")}{form(terms[2])} : null)" : $"{form(terms[2])})"), mayBeUnknown);
            case "+" or "-" or "*":
                return new($"({Number(0)} {operation} {Number(1)})", null, mayBeUnknown);
            case "/":
                return operands[1].Get("number") != null ? new($"({Number(0)} / (double){Number(1)})", null, mayBeUnknown) : new($"Divide({Number(0)}, {Number(1)})", null, true);
            case "%" or "&" or ">>":
                return new($"((long?){Number(0)} {operation} {(operands[1].Get("number") != null ? "" : operation == ">>" ? "(int?)" : "(long?)")}{Number(1)})", null, mayBeUnknown);
            case "min" or "max" or "abs":
                return new($"{char.ToUpperInvariant(operation[0])}{operation[1..]}({string.Join(", ", terms.Select(AsNumber))})", null, mayBeUnknown);
            case "length":
                return new($"({Text(0)}?.Length)", null, mayBeUnknown);
            case "number":
                return new($"Real({Text(0)})", null, true);
            case "before":
                return new(null, $"({Text(0)}?.Split({Text(1)})[0])", mayBeUnknown);
            case "after":
                return new(null, $"({Text(0)}?.Split({Text(1)}, 2).ElementAtOrDefault(1))", true);
            default:
                mayBeUnknown = operation == "has" ? KeyIsKnown(expression, scope) != null : mayBeUnknown && operation != "known";
                return new($"({Is(expression, true, scope)} ? 1 : {(mayBeUnknown ? $"{Is(expression, false, scope)} ? 0 : (double?)null" : "0")})", null, mayBeUnknown);
        }
    }

    static string Equality(Term left, Term right, bool wanted)
    {
        (string one, string other) = left.Text == null || right.Text == null ? (AsNumber(left), AsNumber(right)) : (left.Text, right.Text);
        if (wanted)
            return left.MayBeUnknown && right.MayBeUnknown ? $"Differ({one}, {other}) == false" : $"{one} == {other}";
        return left.MayBeUnknown || right.MayBeUnknown ? $"Differ({one}, {other}) == true" : $"{one} != {other}";
    }

    string Is(JsonNode condition, bool wanted, Scope scope)
    {
        JsonNode[] operands = condition.Items("operands");
        Term Operand(int i) => Translate(operands[i], scope);
        string not = wanted ? "" : "!";
        switch (condition.Text("operation"))
        {
            case "not":
                return Is(operands[0], !wanted, scope);
            case "and" or "or":
                (string left, string right) = (Is(operands[0], wanted, scope), Is(operands[1], wanted, scope));
                return condition.Text("operation") == "and" == wanted ? $"{left} && {right}" : $"({left} || {right})";
            case "==" or "!=":
                return Equality(Operand(0), Operand(1), condition.Text("operation") == "==" == wanted);
            case string order when opposites.ContainsKey(order):
                return $"{AsNumber(Operand(0))} {(wanted ? order : opposites[order])} {AsNumber(Operand(1))}";
            case "known":
                return $"{Operand(0).Text ?? Operand(0).Number} {(wanted ? "!=" : "==")} null";
            case "has":
                return $"{(!wanted && KeyIsKnown(condition, scope) is string isKnown ? isKnown + " && " : "")}{not}{variables[CellOf(condition)]}.Contains({Key(condition, scope)})";
            case "starts" or "ends" or "contains":
                string method = condition.Text("operation") switch { "starts" => "StartsWith", "ends" => "EndsWith", _ => "Contains" };
                return Operand(0).MayBeUnknown ? $"{AsText(Operand(0))}?.{method}({AsText(Operand(1))}) == {(wanted ? "true" : "false")}" : $"{not}{AsText(Operand(0))}.{method}({AsText(Operand(1))})";
            case "named":
                JsonNode? field = scope.Find(scope.Event, operands[0].Text("source"));
                ulong[] values = [.. field.Entries("names").Select(name => ulong.Parse(name.Value.ToString())).Distinct()];
                return values.Length == 0 ? "false"
                    : field.Flag("is-flags") ? $"((long?){AsNumber(Operand(0))} & ~{values.Aggregate((all, next) => all | next)}L) {(wanted ? "== 0" : "is not (null or 0)")}"
                    : $"{AsNumber(Operand(0))} is {(wanted ? "(" : "not (null or ")}{string.Join(" or ", values)})";
            default:
                Term term = Translate(condition, scope);
                return Equality(term, term.Number == null ? new(null, "\"\"", false) : new("0", null, false), !wanted);
        }
    }
}
