// What a project needs to read fields that TraceEvent does not decode.
using System.Globalization;
using System.Text.RegularExpressions;
using Microsoft.Diagnostics.Tracing;

// An event's fields by name. One that the event lacks is null.
sealed class Payload : Dictionary<string, object?>
{
    public static Payload Of(TraceEvent e)
    {
        var payload = new Payload();
        Array.ForEach(e.PayloadNames, name => payload[name] = e.PayloadByName(name));
        foreach ((string name, object value) in Tracing.Described(e) ?? new Dictionary<string, object>())
            payload[name] = value;
        return payload;
    }

    // The layout is the one in the runtime's manifest, as NAME:TYPE, NAME:TYPE[COUNT] or NAME:(FIELDS)[COUNT].
    public static Payload Of(TraceEvent e, string layout) => Decode(new BinaryReader(new MemoryStream(e.EventData())), layout.Replace("pointer", $"Int{8 * e.PointerSize}"));

    static Payload Decode(BinaryReader reader, string layout)
    {
        var payload = new Payload();
        object Next(string type) => type switch
        {
            ['(', .. string fields, ')'] => Decode(reader, fields),
            "string" => string.Concat(Enumerable.Repeat(0, int.MaxValue).Select(_ => (char)reader.ReadUInt16()).TakeWhile(unit => unit != 0)),
            "guid" => new Guid(reader.ReadBytes(16)),
            _ => typeof(BinaryReader).GetMethod("Read" + type)!.Invoke(reader, null)!,
        };
        foreach (Match field in Regex.Matches(layout, @"(\w+):(\w+|\(.*?\))(?:\[(\w+)\])?").TakeWhile(_ => reader.BaseStream.Position < reader.BaseStream.Length))
        {
            (string type, string count) = (field.Groups[2].Value, field.Groups[3].Value);
            payload[field.Groups[1].Value] = count == "" ? Next(type) : new object[Convert.ToInt32(payload.GetValueOrDefault(count, count))].Select(_ => Next(type)).ToArray();
        }
        return payload;
    }

    public double? Number(string name) => this.GetValueOrDefault(name) switch { Array items => items.Length, IConvertible value and not (string or DateTime) => value.ToDouble(null), _ => null };

    public string? Text(string name) => TryGetValue(name, out object? value) ? Convert.ToString(value is Guid id && id == Guid.Empty ? 0 : value, CultureInfo.InvariantCulture) : null;

    // Each item of an array, or the one object, together with the event's own fields.
    public IEnumerable<Payload> Items(string name)
    {
        object?[] items = !TryGetValue(name, out object? found) ? [] : found is Array array ? [.. array] : [found];
        for (int index = 0; index < items.Length; index++)
        {
            var all = new Payload { ["$index"] = index, ["$item"] = items[index] };
            foreach ((string key, object? value) in this.Concat(items[index] as IDictionary<string, object?> ?? new Payload()))
                all[key] = value;
            yield return all;
        }
    }
}
