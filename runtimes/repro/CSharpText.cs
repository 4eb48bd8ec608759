using System.Text.Json.Nodes;
using System.Text.RegularExpressions;
using Microsoft.CodeAnalysis.CSharp;

namespace EpConform.Repro;

/// <summary>Why a finding has no project. Its message is all that is printed.</summary>
sealed class CannotExportException(string message) : Exception(message);

/// <summary>The only ways in which text from a scenario or a trace gets into C#.</summary>
static class CSharpText
{
    public static string Literal(string text) => SymbolDisplay.FormatLiteral(text, quote: true);

    /// <summary>One line that can stand after two slashes or inside a block comment.</summary>
    public static string Comment(string text) => Regex.Replace(text, @"[\p{C}\p{Zl}\p{Zp}]+", " ").Replace("*/", "* /").Trim();

    public static string Number(string text) => ParseNumber(text) is decimal number
        ? number + (decimal.IsInteger(number) ? "" : "m")
        : throw new CannotExportException($"it needs a plain number in place of '{text}'");

    public static decimal? ParseNumber(string text)
    {
        if (text.StartsWith("0x", StringComparison.OrdinalIgnoreCase))
            return ulong.TryParse(text[2..], System.Globalization.NumberStyles.AllowHexSpecifier, null, out ulong bits) ? bits : null;
        return Regex.IsMatch(text, @"\A-?\d+(\.\d+)?\z") && decimal.TryParse(text, out decimal number) ? number : null;
    }
}

/// <summary>Gives each variable of the generated program a name of its own.</summary>
sealed class Names
{
    readonly HashSet<string> taken =
    [
        "args", "target", "pid", "e", "i", "other", "events", "actual", "group", "problem", "problems", "open", "seen", "pairs",
        "depth", "last", "thread", "gaps", "known", "expected", "steps", "round", "waited", "isDone",
        "payload", "item", "tried", "pending", "ranges", "key", "row", "range", "pair", "address", "sizes", "size", "batch", "growth", "before", "after", "added",
    ];

    public string Unique(string suggestion)
    {
        string[] words = [.. Regex.Matches(suggestion, "[A-Za-z][A-Za-z0-9]*").Select(word => word.Value)];
        string stem = words.Length == 0 ? "value" : words[0] + string.Concat(words[1..].Select(word => char.ToUpperInvariant(word[0]) + word[1..]));
        stem = char.ToLowerInvariant(stem[0]) + stem[1..];
        string name = stem;
        for (int suffix = 2; IsKeyword(name) || !taken.Add(name); suffix++)
            name = stem + suffix;
        return name;
    }

    static bool IsKeyword(string name) =>
        SyntaxFacts.GetKeywordKind(name) != SyntaxKind.None || name is "await" or "var" or "and" or "or" or "not" or "nameof" or "async";
}

/// <summary>Reads the request, in which a scenario's scalars are all strings.</summary>
static class Json
{
    public static string? Text(this JsonNode? owner, string key) => owner.Get(key) is JsonValue value ? value.ToString() : null;

    public static JsonNode? Get(this JsonNode? owner, string key) => (owner as JsonObject)?[key];

    public static bool Flag(this JsonNode? owner, string key) => string.Equals(owner.Text(key), "true", StringComparison.OrdinalIgnoreCase);

    /// <summary>The items of a list, or else the one value.</summary>
    public static JsonNode[] Items(this JsonNode? owner, string key) => owner.Get(key) switch
    {
        null => [],
        JsonArray list => [.. list.OfType<JsonNode>()],
        JsonNode one => [one],
    };

    public static (string Key, JsonNode Value)[] Entries(this JsonNode? owner, string key) =>
        owner.Get(key) is JsonObject mapping ? [.. mapping.Select(entry => (entry.Key, entry.Value!))] : [];
}
