using System.Collections;
using System.Globalization;
using System.Reflection;
using System.Text;
using System.Text.Json;
using Microsoft.Diagnostics.Tracing;

namespace EpConform.Oracle;

/// <summary>Whether a value from TraceEvent and one from `dump --json` are the same.</summary>
internal static class Values
{
    public static bool Same(object? theirs, JsonElement ours) => theirs switch
    {
        null => false,
        // A lone surrogate cannot be written as UTF-8, and becomes U+FFFD on both sides.
        string text => SameText(Encoding.UTF8.GetString(Encoding.UTF8.GetBytes(text)), ours),
        char or Guid => SameText(theirs.ToString()!, ours),
        DateTime time => SameText(time.ToUniversalTime().ToString("o"), ours),
        bool flag => ours.ValueKind == (flag ? JsonValueKind.True : JsonValueKind.False),
        float single => Real(ours) is double real && ((float)real).Equals(single),
        double wide => wide.Equals(Real(ours)),
        Enum => Same(Convert.ChangeType(theirs, Enum.GetUnderlyingType(theirs.GetType())), ours),
        // TraceEvent's parsers for the runtime read unsigned fields into signed numbers.
        int number => Integer(ours) is Int128 value && (value == number || value == (uint)number),
        long number => Integer(ours) is Int128 value && (value == number || value == (ulong)number),
        sbyte or byte or short or ushort or uint or ulong => Integer(ours) == (Int128)Convert.ToDecimal(theirs),
        char[] text when ours.ValueKind == JsonValueKind.String => SameText(new string(text), ours),
        IDictionary<string, object> fields => SameFields(fields, ours),
        IList items => SameItems(items, ours),
        _ => SameProperties(theirs, ours),
    };

    public static string Show(object? value) => value is IEnumerable items and not string
        ? $"[{string.Join(", ", items.Cast<object>().Select(Show))}]"
        : $"{value}";

    public static Int128? Integer(JsonElement ours)
    {
        string text = ours.ToString();
        bool isHex = text.StartsWith("0x", StringComparison.Ordinal);
        return Int128.TryParse(isHex ? "0" + text[2..] : text, isHex ? NumberStyles.HexNumber : NumberStyles.Integer,
            CultureInfo.InvariantCulture, out Int128 value) ? value : null;
    }

    private static double? Real(JsonElement ours) =>
        double.TryParse(ours.ToString(), CultureInfo.InvariantCulture, out double value) ? value : null;

    private static bool SameText(string theirs, JsonElement ours) =>
        ours.ValueKind == JsonValueKind.String && ours.GetString() == theirs;

    private static bool SameItems(IList theirs, JsonElement ours) =>
        ours.ValueKind == JsonValueKind.Array && ours.GetArrayLength() == theirs.Count
        && ours.EnumerateArray().Select((item, index) => Same(theirs[index], item)).All(same => same);

    private static bool SameFields(IDictionary<string, object> theirs, JsonElement ours) =>
        ours.ValueKind == JsonValueKind.Object && ours.EnumerateObject().Count() == theirs.Count
        && theirs.All(field => ours.TryGetProperty(field.Key, out JsonElement value) && Same(field.Value, value));

    // An element of a bulk event, which TraceEvent gives as a struct with a property for each field.
    private static bool SameProperties(object theirs, JsonElement ours)
    {
        if (ours.ValueKind != JsonValueKind.Object)
            return false;
        var pairs = ours.EnumerateObject()
            .Select(field => (field.Value, Property: Property(theirs, TheirName(field.Name))))
            .Where(pair => pair.Property != null)
            .ToList();
        return pairs.Count > 0 && pairs.All(pair => Same(pair.Property!.GetValue(theirs), pair.Value));
    }

    private static string TheirName(string name) => name switch { "Name" => "TypeName", "Value" => "Target", _ => name };

    /// <summary>A property that stands for a field, which those that every event has do not.</summary>
    public static PropertyInfo? Property(object owner, string name) => owner.GetType().GetProperties().FirstOrDefault(
        property => property.Name.Equals(name, StringComparison.OrdinalIgnoreCase) && property.DeclaringType != typeof(TraceEvent));
}
