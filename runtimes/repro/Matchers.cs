using System.Text.Json.Nodes;

namespace EpConform.Repro;

/// <summary>An expression of the generated program: a string, or with `IsNumber` a number.</summary>
/// <param name="Names">Names that a scenario may give its values.</param>
/// <param name="Length">The expression for its length, if that is not the string's.</param>
sealed record Value(string Code, bool IsNumber = false, (string Key, JsonNode Value)[]? Names = null, string? Length = null, bool IsSigned32 = false);

/// <summary>A scenario's matchers as C# conditions, and as words in the notation that the program prints.</summary>
sealed class Matchers(ProgramWriter writer)
{
    public const string Missing = "(missing)";

    public string Test(JsonNode matcher, Value value)
    {
        JsonNode[] options = matcher is JsonArray list ? [.. list.OfType<JsonNode>()] : [matcher];
        if (options.All(option => option is JsonValue && !HasVariable(option)))
        {
            IEnumerable<string> forms = options.SelectMany(option => Forms(option.ToString(), value)).Distinct();
            string pattern = string.Join(" or ", forms.Select(form => value.IsNumber ? CSharpText.Number(form) : CSharpText.Literal(form)));
            return forms.Count() > 1 ? $"{value.Code} is ({pattern})" : $"{value.Code} == {pattern}";
        }
        return matcher switch
        {
            JsonArray => $"({string.Join(" || ", options.Select(option => Test(option, value)))})",
            JsonObject tests => string.Join(" && ", tests.Select(test => Test(test.Key, test.Value!, value))),
            _ => $"{value.Code} == {(value.IsNumber ? Bound(matcher) : writer.Text(matcher.ToString()))}",
        };
    }

    string Test(string key, JsonNode operand, Value value)
    {
        string number = value.IsNumber ? value.Code : $"Number({value.Code})", text = value.IsNumber ? $"Text({value.Code})" : value.Code;
        string Operand() => writer.Text(operand.ToString());
        return key switch
        {
            "min" => $"{number} >= {Bound(operand)}",
            "max" => $"{number} <= {Bound(operand)}",
            "not" => $"!({Test(operand, value)})",
            "missing" => $"{text} {(bool.Parse(operand.ToString()) ? "==" : "!=")} \"{Missing}\"",
            "contains" => $"{text}.Contains({Operand()})",
            "starts-with" => $"{text}.StartsWith({Operand()})",
            "ends-with" => $"{text}.EndsWith({Operand()})",
            "path" => $"{text}.Replace('\\\\', '/').EndsWith({writer.Text("/" + operand)})",
            "matches" => $"Regex.IsMatch({text}, {writer.Text($@"(?s)\A(?:{operand})\z")})",
            "length" => Test(operand, new Value(value.Length ?? text + ".Length", IsNumber: true)),
            "has-flags" => $"((long?){number} & {Bits(operand, value)}) == {Bits(operand, value)}",
            "lacks-flags" => $"((long?){number} & {Bits(operand, value)}) == 0",
            _ => throw new CannotExportException($"the matcher '{key}' has no translation"),
        };
    }

    public string Describe(JsonNode matcher, Value value) => matcher switch
    {
        JsonArray options => string.Join(" or ", options.Select(option => Describe(option!, value))),
        JsonObject tests => string.Join(" and ", tests.Select(test => test.Key switch
        {
            "min" => "at least " + Describe(test.Value!, value),
            "max" => "at most " + Describe(test.Value!, value),
            "not" => test.Value is JsonArray ? $"not ({Describe(test.Value, value)})" : "not " + Describe(test.Value!, value),
            "missing" => bool.Parse(test.Value!.ToString()) ? Missing : "present",
            "length" => "of length " + Describe(test.Value!, new Value("")),
            _ => $"text that {test.Key.Replace('-', ' ')} '{test.Value}'",
        })),
        _ when Named(matcher.ToString(), value) is string meant => $"{meant} ({matcher})",
        _ when matcher.ToString() is ['0', 'x', ..] hex && CSharpText.ParseNumber(hex) is decimal number => $"{number} ({hex})",
        _ => matcher.ToString() == "" ? "empty" : matcher.ToString(),
    };

    /// <summary>The same, with a comment that gives back the names that have become numbers.</summary>
    public string TestWithNames(JsonNode matcher, Value value) =>
        Test(matcher, value) + (Words(matcher).Any(word => Named(word, value) != null) ? $" /* {CSharpText.Comment(Describe(matcher, value))} */" : "");

    static IEnumerable<string> Words(JsonNode? matcher) => matcher switch
    {
        JsonArray options => options.SelectMany(Words),
        JsonObject tests => tests.SelectMany(test => Words(test.Value)),
        _ => [matcher!.ToString()],
    };

    static bool HasVariable(JsonNode text) => text.ToString().Contains("${");

    string Bound(JsonNode bound) => HasVariable(bound) ? $"Number({writer.Text(bound.ToString())})" : CSharpText.Number(bound.ToString());

    static string Bits(JsonNode flags, Value value) => CSharpText.Number(Named(flags.ToString(), value) ?? flags.ToString());

    // What a name, or several flags, stand for.
    static string? Named(string word, Value value)
    {
        string? Find(string part) => value.Names?.FirstOrDefault(name => name.Key.Equals(part.Trim(), StringComparison.OrdinalIgnoreCase)).Value?.ToString();
        string[] parts = word.Split('|', '+');
        if (parts.Length == 1 || value.Names == null)
            return Find(word);
        decimal?[] bits = [.. parts.Select(part => CSharpText.ParseNumber(Find(part) ?? part.Trim()))];
        return bits.Contains(null) ? null : bits.Aggregate(0UL, (all, next) => all | (ulong)next!).ToString();
    }

    // Whether a scenario's word is a number or a text shows only when the value comes.
    static IEnumerable<string> Forms(string word, Value value)
    {
        if (Named(word, value) is string meant)
            return [meant];
        if (value.Names is [(_, JsonNode code), ..] && code.ToString().StartsWith("0x"))
            return [word.ToLowerInvariant().StartsWith("0x") ? word.ToLowerInvariant() : word];
        if (bool.TryParse(word, out bool flag))
            return [flag ? "true" : "false", word];
        if (CSharpText.ParseNumber(word) is not decimal number)
            return double.TryParse(word, out double real) && !value.IsNumber ? [word, real.ToString()] : [word];
        if (value.IsSigned32 && number is > int.MaxValue and <= uint.MaxValue)
            return [number.ToString(), unchecked((int)(uint)number).ToString()];
        return value.IsNumber || value.Names != null ? [number.ToString()] : [number.ToString(), word];
    }
}
