using System.Text.Json.Nodes;

namespace EpConform.Repro;

/// <summary>A runtime event's layout in the notation that Payload of support/Payload.cs reads.</summary>
static class Layout
{
    /// <summary>The expression that decodes `e` as far as the last of some fields, which may be those of an array's items.</summary>
    public static string Decode(JsonNode @event, ICollection<string> wanted)
    {
        JsonNode[] fields = @event.Items("fields");
        int last = Array.FindLastIndex(fields, field => wanted.Contains(field.Text("name")!));
        return $"Payload.Of(e, {CSharpText.Literal(string.Join(' ', fields[..(last + 1)].Select(Field)))})";
    }

    /// <summary>The fields of each item of an array. None if its items are numbers.</summary>
    public static JsonNode[] ItemFields(JsonNode? array) => array.Items("members").FirstOrDefault().Items("members");

    static string Field(JsonNode field) =>
        $"{field.Text("name")}:{(field.Text("length") is string length ? $"{Type(field.Items("members")[0])}[{length}]" : Type(field))}";

    static string Type(JsonNode field)
    {
        if (field.Text("type") != "other")
            return field.Text("type") == "Boolean" ? "Int32" : field.Text("type")!;
        JsonNode[] members = field.Items("members");
        if (members.Length == 0 || field.Get("length") != null || members.Any(member => ItemFields(member).Length > 0))
            throw new CannotExportException($"the layout of the field {field.Text("name")} has no translation");
        return $"({string.Join(' ', field.Flag("is-padded") ? Padded(members) : members.Select(Field))})";
    }

    // As on a 64-bit CPU.
    static IEnumerable<string> Padded(JsonNode[] members)
    {
        int offset = 0;
        foreach (JsonNode member in members)
        {
            int size = member.Text("type") == "pointer" ? 8 : int.Parse(member.Text("size")!), padding = -offset & (size - 1);
            if (padding > 0)
                yield return $"padding:Byte[{padding}]";
            yield return Field(member);
            offset += padding + size;
        }
    }
}
