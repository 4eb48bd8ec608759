using System.Text.Json.Nodes;
using System.Text.RegularExpressions;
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

    sealed record Attempt(Project Project, RunResult Bad, Recipe Recipe);

    /// <summary>The answer has `written`, and a `message` for the user.</summary>
    public JsonObject Export(JsonNode @case)
    {
        List<string> reasons = [];

        // A scenario's own check gives a shorter program than an invariant that fails with it.
        foreach (JsonNode failure in @case.Items("failures").OrderBy(failure => (failure.Get("change") != null, failure.Get("known") != null, failure.Text("check")?.StartsWith(Finding.SemanticPrefix))))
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
        return new Finding(request, @case, failure);
    }

    // The expected value of a change is what TraceEvent finds on the old build, in the first summary that is stable there and differs on the new.
    Finding Measure(JsonNode @case, IEnumerable<JsonNode> views, CannotExportException cause)
    {
        foreach (JsonNode failure in views)
        {
            try
            {
                var finding = new Finding(request, @case, failure);
                string program = runner.QuickBuild(new Project(finding, agent, new([], IsOneProcess: false, Cut.Members)));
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
        Attempt best = FirstThatReproduces(finding, [.. finding.StepsAfterFailure()]);
        foreach (JsonNode part in finding.RemovableParts().Except(best.Recipe.Dropped).Take(MaxShrinks).ToArray())
        {
            // Once no environment variable is left, the program may be able to trace itself.
            HashSet<JsonNode> dropped = [.. best.Recipe.Dropped, part];
            best = Smaller(finding, best, best.Recipe with { Dropped = dropped, IsOneProcess = best.Recipe.IsOneProcess || new ProgramWriter(finding, dropped, true, new(), null!).CanBeOneProcess() });
        }
        if (best.Recipe.Workload == Cut.Members)
            best = Smaller(finding, best, best.Recipe with { Workload = Cut.Branches });

        string program = request.Flag("skips-build") ? runner.QuickBuild(best.Project) : runner.Build(best.Project);
        RunResult bad = request.Flag("skips-build") ? best.Bad : Confirm(finding, program, isExact: false, MaxRuns);
        Dictionary<string, string> files = ProjectFile.AllFiles(best.Project, agentFolder);
        JsonNode? first = finding.Case.Items("others").Except(finding.GoodBuilds).FirstOrDefault(other => other.Text("role") == "first");
        files["ISSUE.md"] = new Issue(finding, best.Project, files, bad, first != null && RunUntilItFails(program, first, MaxRuns).Status == 1 ? first : null).ToString();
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
        foreach (Recipe recipe in new Recipe[] { new(dropped, true, Cut.Members), new(dropped, false, Cut.Members), new(dropped, false, Cut.Nothing) }.Take(hasCode ? 3 : 2))
        {
            try
            {
                var project = new Project(finding, agent, recipe);
                return new(project, Confirm(finding, runner.QuickBuild(project), recipe.IsOneProcess, recipe.IsOneProcess ? 1 : MaxRuns), recipe);
            }
            catch (CannotExportException cause)
            {
                last = cause;
            }
        }
        throw last!;
    }

    // The other recipe's project if it fails as the best one does. Addresses, times and sizes differ in each run,
    // and the first line says why a process crashed. Without a step, a later one may wait for ever.
    Attempt Smaller(Finding finding, Attempt best, Recipe recipe)
    {
        string Steady(RunResult run) => Regex.Replace(run.Line("actual") + (finding.Name == "process" ? Regex.Match(run.Output, "(?m)^(Unhandled exception|Stack overflow|Fatal error|Process terminated).{0,60}").Value : ""), @"-?\d{4,}|\d+\.\d+", "N");
        try
        {
            var project = new Project(finding, agent, recipe);
            if (project.Files.SequenceEqual(best.Project.Files))
                return best with { Recipe = recipe };
            RunResult bad = Confirm(finding, runner.QuickBuild(project), recipe.IsOneProcess, finding.Failure.Flag("is-intermittent") ? MaxRuns : 1, (int)(3 * best.Bad.Seconds) + 5);
            return finding.IsSemantic || finding.Step.Text("verb") == "leaks" || Steady(bad) == Steady(best.Bad) ? new(project, bad, recipe) : best;
        }
        catch (CannotExportException)
        {
            return best;
        }
    }

    RunResult RunUntilItFails(string program, JsonNode target, int runs, int seconds = ProjectRunner.RunSeconds)
    {
        RunResult result = runner.Run(program, target, seconds);
        while (result.Status == 0 && result.Runs < runs)
            result = runner.Run(program, target, seconds) with { Runs = result.Runs + 1 };
        return result;
    }

    RunResult Confirm(Finding finding, string program, bool isExact, int runs, int seconds = ProjectRunner.RunSeconds)
    {
        JsonNode target = finding.Case["target"]!;
        RunResult bad = RunUntilItFails(program, target, runs, seconds);
        if (bad.Status != 1 || bad.Line("actual") is not string actual)
            throw new CannotExportException($"the project does not reproduce it on {Issue.Version(target)}: {bad}" +
                (finding.Case.Flag("is-hosted") ? ". The condition builds or hosts the program in a way of its own, which a project does not" : ""));
        if (!finding.Agrees(actual, isExact))
            throw new CannotExportException($"the project fails in another way than the case, which found {finding.Failure.Text("actual")}: {bad}");
        foreach (JsonNode good in finding.GoodBuilds)
        {
            if (runner.Run(program, good, seconds) is { Status: not 0 } other)
                throw new CannotExportException($"the project also fails on {Issue.Version(good)}, where the case's check holds: {other}");
        }
        return bad;
    }
}
