using System.Text.Json.Nodes;
using Microsoft.CodeAnalysis.CSharp;

namespace EpConform.Repro;

/// <summary>Finds the shortest project that shows a case's failure on its target and on no good build, and writes it.</summary>
sealed class Exporter(JsonNode request)
{
    // A failure may depend on a race. Each attempt at a smaller project costs a compile and two runs.
    const int MaxRuns = 4, MaxShrinks = 8;

    readonly string agentFolder = request.Text("agent")!;
    readonly CSharpCompilation agent = Sources.LoadAgent(request.Text("agent")!);
    readonly ProjectRunner runner = new(request.Text("scratch")!, request.Text("agent")!, request.Text("caller")!);

    sealed record Attempt(Project Project, RunResult Bad, bool IsOneProcess, bool SlicesScenario);

    /// <summary>The answer has `written`, and a `message` for the user.</summary>
    public JsonObject Export(JsonNode @case)
    {
        List<string> reasons = [];
        foreach (JsonNode failure in @case.Items("failures"))
        {
            try
            {
                Finding finding = CreateFinding(@case, failure);
                return new() { ["written"] = true, ["message"] = ProgramWriter.Indent(Export(finding)) };
            }
            catch (Exception cause) when (cause is not (IOException or UnauthorizedAccessException))
            {
                string why = cause is CannotExportException ? cause.Message : $"the generator has a fault: {cause.Message} {cause.StackTrace?.Split('\n').FirstOrDefault(frame => frame.Contains("EpConform"))?.Trim()}";
                reasons.Add($"{failure.Text("check") ?? Change.Name(failure["change"]!)}: {why}");
            }
        }
        return new() { ["written"] = false, ["message"] = ProgramWriter.Indent(string.Join('\n', reasons.Distinct())) };
    }

    Finding CreateFinding(JsonNode @case, JsonNode failure)
    {
        if (failure.Get("change") is JsonNode change)
            return Measure(@case, Change.Views(change, @case), new($"a change of kind '{change.Text("kind")}' has no translation"));
        JsonNode? invariant = Change.OfInvariant(failure, @case);
        var finding = new Finding(request["catalogue"]!, @case, invariant ?? failure);
        if (invariant == null || finding.Check.Get("body").Get("wrong") != null)
            return finding;
        return Measure(@case, finding.GoodBuilds.Length > 0 ? [invariant] : [], new("the field has several wrong values, and there is no good build to take the right ones from"));
    }

    // The expected value of a change is what TraceEvent finds on the old build, in the first summary that is stable there and differs on the new.
    Finding Measure(JsonNode @case, IEnumerable<JsonNode> views, CannotExportException cause)
    {
        foreach (JsonNode failure in views)
        {
            try
            {
                var finding = new Finding(request["catalogue"]!, @case, failure);
                string program = runner.QuickBuild(new Project(finding, agent, [], isOneProcess: false, slicesScenario: true));
                JsonNode old = finding.GoodBuilds.FirstOrDefault() ?? throw new CannotExportException("the case does not run to its end on the old build");
                string?[] seen = [.. new[] { old, old, @case["target"]! }.Select(build => runner.Run(program, build).Line("actual"))];
                if (seen.Contains(null) || seen[0] != seen[1] || seen[0] == seen[2])
                    throw new CannotExportException($"TraceEvent does not show it: it finds {seen[0]} and {seen[1]} on the old build, and {seen[2]} on the new");
                finding.Check!["body"]!["old"] = seen[0];
                return finding;
            }
            catch (CannotExportException next)
            {
                cause = next;
            }
        }
        throw cause;
    }

    string Export(Finding finding)
    {
        HashSet<JsonNode> dropped = [.. finding.StepsAfterFailure()];
        Attempt best = FirstThatReproduces(finding, dropped);
        foreach (JsonNode part in finding.RemovableParts().Except(dropped).Take(MaxShrinks).ToArray())
        {
            if (Without(finding, [.. dropped, part], best) is not Attempt smaller)
                continue;
            best = smaller;
            dropped.Add(part);
        }
        string program = request.Flag("skips-build") ? runner.QuickBuild(best.Project) : runner.Build(best.Project);
        RunResult bad = Confirm(finding, program, isExact: false, MaxRuns);
        Dictionary<string, string> files = ProjectFile.AllFiles(best.Project, agentFolder);
        files["ISSUE.md"] = new Issue(finding, files, bad).ToString();
        ProjectRunner.Write(finding.Case.Text("out")!, files);
        return string.Join('\n', [
            $"check:    {finding.Name}", $"expected: {bad.Line("expected")}", $"actual:   {bad.Line("actual")}",
            $"exits 1 on {Issue.Version(finding.Case["target"])}{string.Concat(finding.GoodBuilds.Select(good => $", 0 on {Issue.Version(good)}"))}; " +
                $"{best.Project.Files.Values.Sum(text => text.Split('\n').Count(line => line.Trim() != ""))} lines of C#"]);
    }

    Attempt FirstThatReproduces(Finding finding, HashSet<JsonNode> dropped)
    {
        bool hasCode = finding.Steps.Any(step => step.Text("verb") == "code");
        CannotExportException? last = null;
        foreach ((bool isOneProcess, bool slices) in new[] { (true, true), (false, true), (false, false) }.Take(hasCode ? 3 : 2))
        {
            try
            {
                var project = new Project(finding, agent, dropped, isOneProcess, slices);
                return new(project, Confirm(finding, runner.QuickBuild(project), isOneProcess, isOneProcess ? 1 : MaxRuns), isOneProcess, slices);
            }
            catch (CannotExportException cause)
            {
                last = cause;
            }
        }
        throw last!;
    }

    Attempt? Without(Finding finding, HashSet<JsonNode> dropped, Attempt best)
    {
        try
        {
            // Once no environment variable is left, the program may be able to trace itself.
            bool isOneProcess = best.IsOneProcess || new ProgramWriter(finding, dropped, true, new(), null!).CanBeOneProcess();
            var project = new Project(finding, agent, dropped, isOneProcess, best.SlicesScenario);
            if (project.Files["Program.cs"] == best.Project.Files["Program.cs"])
                return best;
            RunResult bad = Confirm(finding, runner.QuickBuild(project), isOneProcess, runs: 1);
            return bad.Line("actual") == best.Bad.Line("actual") ? new(project, bad, isOneProcess, best.SlicesScenario) : null;
        }
        catch (CannotExportException)
        {
            return null;
        }
    }

    RunResult Confirm(Finding finding, string program, bool isExact, int runs)
    {
        JsonNode target = finding.Case["target"]!;
        RunResult bad = runner.Run(program, target);
        for (int run = 1; run < runs && bad.Status == 0; run++)
            bad = runner.Run(program, target);
        if (bad.Status != 1 || bad.Line("actual") is not string actual)
            throw new CannotExportException($"the project does not reproduce it on {Issue.Version(target)}: {bad}" +
                (finding.Case.Flag("is-hosted") ? ". The condition builds or hosts the program in a way of its own, which a project does not" : ""));
        if (!finding.Agrees(actual, isExact))
            throw new CannotExportException($"the project fails in another way than the case, which found {finding.Failure.Text("actual")}: {bad}");
        foreach (JsonNode good in finding.GoodBuilds)
        {
            if (runner.Run(program, good) is { Status: not 0 } other)
                throw new CannotExportException($"the project also fails on {Issue.Version(good)}, where the case's check holds: {other}");
        }
        return bad;
    }
}
