using System.Text.Json.Nodes;
using System.Text.RegularExpressions;

namespace EpConform.Repro;

/// <summary>ISSUE.md, under the headings of dotnet/runtime's bug report form. It holds the project too, so that it can be pasted alone.</summary>
sealed class Issue(Finding finding, Dictionary<string, string> files, RunResult bad)
{
    const int MaxOutputLines = 30;

    readonly JsonNode? target = finding.Case["target"], known = finding.Failure;

    public static string Version(JsonNode? build) => ".NET " + (build.Text("build") is { Length: > 0 } whole ? Regex.Replace(whole, @"(\+|-servicing|-rtm).*", "") : build.Text("version"));

    // One line that Markdown shows as it is, with no link, tag or mention.
    static string Plain(string? text) => Regex.Replace(Regex.Replace(text ?? "", @"[\p{C}\p{Zl}\p{Zp}]+", " ").Trim(), @"[\\`*\[\]<>&|~#$]|(?<!\w)_|_(?!\w)|^[-+=]|(?<=^\d+)[.)](?= )", @"\$0")
        .Replace("@", "@&#8203;");

    static string Block(string language, string text)
    {
        string fence = new('`', Math.Max(3, Regex.Matches(text, "`+").Select(run => run.Length + 1).DefaultIfEmpty().Max()));
        return $"{fence}{language}\n{Regex.Replace(text.TrimEnd('\n'), @"[\p{Cc}-[\n\t]]", "?")}\n{fence}";
    }

    public override string ToString() => $"""
        # {Plain(known.Text("known")?.Split(". ")[0].TrimEnd('.') ?? finding.Failure.Text("headline") ?? "Does not hold: " + finding.Title)}

        ### Description

        {Description()}

        ### Reproduction Steps

        Put these files into an empty folder. They need only the .NET SDK, 8 or later{(files[ProjectFile.Name].Contains("PackageReference") ? ", and Microsoft's packages from NuGet" : "")}.

        {Block("sh", $"dotnet build -o out\ndotnet --fx-version {Regex.Replace(Version(target)[5..], @"[^\w.-]", "")} out/repro.dll")}

        The program tests the runtime that runs it; without `--fx-version` that is the newest one installed. It exits with 1 while the defect is there, and with 0 once it is fixed.

        {string.Join("\n\n", files.Select(Listing))}

        ### Expected behavior

        {Block("text", bad.Line("expected")!)}

        ### Actual behavior

        {Block("text", string.Join('\n', bad.Output.TrimEnd().Split('\n').TakeLast(MaxOutputLines)))}

        ### Regression?

        {Regression()}

        ### Known Workarounds

        None is known.

        ### Configuration

        {Configuration()}

        ### Other information

        {OtherInformation()}

        """;

    static string Listing(KeyValuePair<string, string> file)
    {
        string block = Block(file.Key.EndsWith(".cs") ? "csharp" : "xml", file.Value);
        return file.Key is "Support.cs" or ProjectFile.Name
            ? $"<details><summary>{file.Key}</summary>\n\n{block}\n\n</details>"
            : $"**{Plain(file.Key)}**\n\n{block}";
    }

    string Description()
    {
        List<string> parts = [.. new[] { known.Text("known") ?? finding.Failure.Text("description") }.OfType<string>().Select(Plain), $"What should hold: {Plain(finding.Title.TrimEnd('.'))}."];
        JsonNode[] rules = finding.Failure.Get("as-check") == null ? finding.Case.Items("rules") : [];
        if (rules.Length > 0)
        {
            parts.Add($"That follows from {(rules.Length == 1 ? "this rule" : "these rules")} of epconform, a conformance suite for EventPipe:");
            parts.Add(string.Join('\n', rules.Select(rule => $"- {Plain(rule.Text("id"))} ({Plain(rule.Text("level"))}): {Plain(rule.Text("text"))}\n  Source: {Plain(rule.Text("source")?.TrimEnd('.'))}.")));
        }
        return string.Join("\n\n", parts);
    }

    string Regression()
    {
        JsonNode[] others = finding.Case.Items("others"), good = finding.GoodBuilds;
        JsonNode? older = others.FirstOrDefault(other => other.Text("role") == "older"), newer = others.FirstOrDefault(other => other.Text("role") == "newer");
        string? first = known.Text("first-bad"), fix = known.Text("fixed-in");
        string here = Plain(Version(target)), there = Plain(Version(older));
        string answer = older switch
        {
            null when first != null => $"Probably. epconform's known failures have it from .NET {Plain(first)} on, but no older build could be run here.",
            null => "Not known: no older build could be run here.",
            _ when good.Contains(older) && first != null && older.Text("name") == known.Text("older") =>
                $"Yes.\n\n- Last good build: {there}, on which the program exits with 0.\n- First bad build: .NET {Plain(first)}, by epconform's known failures. The program was run on {here}.",
            _ when good.Contains(older) =>
                $"Yes.\n\n- Last good build that was tried: {there}, on which the program exits with 0.\n- First bad build that was tried: {here}.",
            _ when older.Text("outcome") == "unsupported" => $"No. {there} lacks what this needs.",
            _ when older.Text("outcome") == "fail" => $"Not since {there}, which fails this test too.",
            _ => $"Not known: the test has no verdict on {there}.",
        };
        if (newer != null && good.Contains(newer))
            return $"{answer}\n\nIt is fixed in {Plain(Version(newer))}, on which the program exits with 0.";
        return fix == null ? answer : $"{answer}\n\nBy epconform's known failures it is fixed from .NET {Plain(fix)} on, which could not be confirmed here.";
    }

    string Configuration() => string.Join('\n', [
        $"- Runtime: CoreCLR {Plain(target.Text("build") is { Length: > 0 } whole ? whole : target.Text("version"))}",
        $"- Platform: {Plain(target.Text("os"))} {Plain(target.Text("arch"))} ({Plain(System.Runtime.InteropServices.RuntimeInformation.OSDescription)}). No other was tried.",
        .. finding.Case.Items("condition").Where(_ => !finding.Case.Flag("is-hosted")).Select(condition => $"- Found under the condition {Plain(condition.ToString())}."),
        "- All settings that it needs are in the files above."]);

    string OtherInformation()
    {
        List<string> parts = [];
        if (known.Text("link") is string link)
            parts.Add($"There is an earlier report or change: {(Regex.IsMatch(link, @"\Ahttps://[\w./#?=&%-]+\z") ? $"<{link}>" : Plain(link))}. Read it before filing a new one.");
        if (known.Text("nature") == "by-design")
            parts.Add("epconform lists this behavior as by design.");
        string name = finding.Case.Text("id") + (finding.Case.Flag("has-cases") ? $", case {finding.Case.Text("name")}" : "");
        parts.Add($"Found by the scenario {Plain(name)} of epconform {finding.Case.Text("release")}. The program above shares no code with that tool's reader or client.");
        return string.Join("\n\n", parts);
    }
}
