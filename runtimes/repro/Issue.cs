using System.Text.Json.Nodes;
using System.Text.RegularExpressions;

namespace EpConform.Repro;

/// <summary>ISSUE.md, under the headings of dotnet/runtime's bug report form. It holds the project too, so that it can be pasted alone.</summary>
/// <param name="firstBad">An older build than the target on which the program fails too, and before which none is known to.</param>
sealed class Issue(Finding finding, Project project, Dictionary<string, string> files, RunResult bad, JsonNode? firstBad)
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
        # {Plain(known.Text("known")?.Split(". ")[0].TrimEnd('.') ?? finding.Failure.Text("headline") ?? "Does not hold: " + finding.Title.TrimEnd('.'))}

        ### Description

        {Description()}

        ### Reproduction Steps

        Put these files into an empty folder. They need only the .NET SDK, 8 or later{(files[ProjectFile.Name].Contains("PackageReference") ? ", and Microsoft's packages from NuGet" : "")}.

        {Block("sh", $"dotnet build -o out\ndotnet --fx-version {Regex.Replace(Version(target)[5..], @"[^\w.-]", "")} out/repro.dll")}

        The program tests the runtime that runs it, which must be installed; without `--fx-version` that is the newest one. It exits with 1 while the defect is there, and with 0 once it is fixed.{(bad.Runs > 1 || known.Flag("is-intermittent") ? " The defect depends on timing, so run it several times before trusting a 0." : "")}

        {string.Join("\n\n", files.Select(Listing))}

        ### Expected behavior

        {Block("text", bad.Line("expected")!)}

        ### Actual behavior

        {Block("text", Shortened(bad.Output.TrimEnd().Split('\n')))}

        ### Regression?

        {Regression()}

        ### Known Workarounds

        None was looked for.

        ### Configuration

        {Configuration()}

        ### Other information

        {OtherInformation()}

        """;

    static string Shortened(string[] lines) => string.Join('\n', lines.Length <= MaxOutputLines ? lines : [.. lines[..(MaxOutputLines - 5)], "...", .. lines[^4..]]);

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

        // The note is Markdown that ships with epconform.
        if (known.Get("finding").Text("note") is string note)
            parts[0] += " " + note;
        if (finding.IsSemantic)
            parts.Add($"That is the invariant {Plain(finding.Name[Finding.SemanticPrefix.Length..])} of epconform, a conformance suite for EventPipe. It comes from what published runtimes do, and not from a specification.");
        JsonNode[] rules = finding.Failure.Get("as-check") != null || finding.IsSemantic ? [] : finding.Case.Items("rules");
        if (rules.FirstOrDefault(rule => rule.Text("id") == known.Text("rule")) is JsonNode own)
            rules = [own];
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
        string? fix = known.Text("fixed-in"), otherCause = older.Items("known").Select(reason => reason.ToString()).FirstOrDefault();
        string there = Plain(Version(older));
        string answer = older switch
        {
            null => "Not known: no older build could be run here.",
            _ when good.Contains(older) => $"Yes. Of the builds that were tried:\n\n- Last good build: {there}, on which the program exits with 0.\n" +
                $"- First bad build: {Plain(Version(firstBad ?? target))}, on which it exits with 1.",
            _ when older.Text("outcome") == "unsupported" => $"No. {there} lacks what this needs.",
            _ when otherCause != null && !older.Items("known").Any(reason => reason.ToString() == known.Text("known")) => $"Not known. On {there} the test fails for another reason: {Plain(otherCause)}",
            _ when older.Text("outcome") == "fail" => $"No, or an old one: the same test fails on {there}.",
            _ when older.Text("outcome") == "pass" && known.Flag("is-intermittent") => $"Not known: the failure is a race, which one run on {there} did not show.",
            _ => $"Not known: the test has no verdict on {there}.",
        };
        if (newer != null && good.Contains(newer))
            return $"{answer}\n\nIt is fixed in {Plain(Version(newer))}, on which the program exits with 0.";
        return fix == null ? answer : $"{answer}\n\nBy epconform's known failures it is fixed from .NET {Plain(fix)} on, which could not be confirmed here.";
    }

    string Configuration() => string.Join('\n', [
        $"- Runtime: CoreCLR {Plain(target.Text("build") is { Length: > 0 } whole ? whole : target.Text("version"))}",
        $"- Platform: {Plain(target.Text("os"))} {Plain(target.Text("arch"))} ({Plain(System.Runtime.InteropServices.RuntimeInformation.OSDescription)}). The program was run on no other.",
        .. finding.Case.Items("condition").Where(_ => !finding.Case.Flag("is-hosted")).Select(condition => $"- Found under the condition {Plain(condition.ToString())}."),
        .. project.NeedsUserEvents ? ["- No kernel with user\\_events was used, and the program needs neither one nor root: it passes a plain file, and has seccomp answer the runtime's registrations."] : Array.Empty<string>(),
        "- All settings that it needs are in the files above."]);

    string OtherInformation()
    {
        List<string> parts = [];
        string[] links = [.. (known.Get("finding") is JsonNode entry ? entry.Items("links") : known.Items("link")).Select(link => link.ToString())
            .Select(link => Regex.IsMatch(link, @"\Ahttps://[\w./#?=&%-]+\z") ? $"<{link}>" : Plain(link))];
        if (links.Length > 0)
            parts.Add($"Read what upstream already has before filing this: {string.Join(", ", links)}.");
        else if (known.Get("finding").Flag("searched"))
            parts.Add("A search of upstream's issues found no earlier report.");
        if (known.Text("nature") == "by-design")
            parts.Add("epconform lists this behavior as by design.");
        string name = finding.Case.Text("id") + (finding.Case.Flag("has-cases") ? $", case {finding.Case.Text("name")}" : "");
        parts.Add($"Found by the scenario {Plain(name)} of epconform {finding.Case.Text("release")}. The program above shares no code with that tool's reader or client.");
        return string.Join("\n\n", parts);
    }
}
