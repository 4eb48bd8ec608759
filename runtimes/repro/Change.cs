using System.Text.Json.Nodes;

namespace EpConform.Repro;

/// <summary>A change in behaviour between two builds (docs/results.md), as failures of checks that the scenario does not have.</summary>
static class Change
{
    public const string Kind = "change";

    public static string Name(JsonNode change) => change.Text("event") + (change.Text("field") is string field ? "." + field : "");

    static JsonObject Check(string events, string? session, string view, string? field) => new()
    {
        ["kind"] = Kind,
        ["body"] = new JsonObject { ["of"] = events, ["session"] = session, ["during"] = "trace", ["view"] = view, ["field"] = field },
    };

    /// <summary>The summaries of the events (presence, count, values or stacks) that may show the change, the most specific first.</summary>
    public static IEnumerable<JsonNode> Views(JsonNode change, JsonNode @case)
    {
        string? field = change.Text("field");
        (string View, string? Field)[] views = change.Text("kind") switch
        {
            "event-removed" or "event-added" or "presence" => [("presence", null)],
            "count" => [("count", null), ("presence", null)],
            "version" or "id" or "level" or "keywords" or "opcode" => [("values", "$" + change.Text("kind"))],
            "field-removed" or "field-added" or "field-type" => [("values", "$fields"), ("values", "$version"), ("values", "$size")],
            "value" when field != null => [("values", field), ("zero", field)],
            "stack" => [("stacks", null)],
            _ => [],
        };
        string session = @case.Items("sessions").Select(one => one.Text("name")!).OrderBy(name => name != change.Text("session")).FirstOrDefault() ?? "";
        return views.Select(view => new JsonObject
        {
            ["check"] = Name(change),
            ["headline"] = $"{Name(change)} has changed since {Issue.Version(@case.Items("others")[0])}",
            ["title"] = $"{Name(change)} of {change.Text("provider")} is as on {Issue.Version(@case.Items("others")[0])}",
            ["description"] = $"The same program gives other events than before ({change.Text("kind")!.Replace('-', ' ')}). Before: {change.Text("old")}. Now: {change.Text("new")}.",
            ["as-check"] = Check($"{change.Text("provider")}/{change.Text("event")}", session, view.View, view.Field),
        });
    }
}
