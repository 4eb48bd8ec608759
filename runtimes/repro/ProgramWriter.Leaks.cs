using System.Text.Json.Nodes;

namespace EpConform.Repro;

// The step `leaks`, with the limits of docs/scenarios.md, for the first resource that grew.
sealed partial class ProgramWriter
{
    List<string> FindLeak(JsonNode step)
    {
        string resource = finding.Failure.Get("values").Text("leaked")?.Split(", ")[0] ?? throw new CannotExportException("a repeated step failed before any leak was found");
        int rounds = int.Parse(step.Text("rounds")!);
        (string unit, int least, List<string> measure) = resource switch
        {
            "descriptors" => ("handles or descriptors", (rounds + 1) / 2, [$"sizes.Add(Process.GetProcessById({Pid}).HandleCount);"]),
            "threads" => ("threads", (rounds + 1) / 2, [$"sizes.Add(Process.GetProcessById({Pid}).Threads.Count);"]),
            "private-memory" => ("bytes of private memory", Math.Max(32 * rounds, 256) * 1024,
                [$"sizes.Add(1024 * long.Parse(Regex.Match(File.ReadAllText($\"/proc/{{{Pid}}}/status\"), @\"RssAnon:\\s*(\\d+)\").Groups[1].Value));"]),
            _ => ($"bytes of {resource.Replace('-', ' ')}", Math.Max(16 * rounds, 128),
                (List<string>)[.. InTarget(sources.Verb("memory", [], [resource]), ["size"]), "sizes.Add(long.Parse(size));"]),
        };
        JsonNode[] before = [.. finding.Steps.TakeWhile(other => other != step)];
        JsonNode[] repeated = [.. before.TakeLast(step.Get("body").Text("steps") is string count ? int.Parse(count) : before.Length).Where(other => other.Text("verb") != "leaks")];
        if (repeated.Except(steps).Any())
            throw new CannotExportException("it needs a step that is left out");
        isRepeating = true;
        List<string> round = [.. repeated.SelectMany(other => Perform(other, []))];
        isRepeating = false;
        Judge(new(["var growth = sizes.Zip(sizes.Skip(1), (before, after) => after - before).ToList();"],
            $"once warm, the process stops growing: at least 2 of 10 batches add less than {least} {unit}", "$\"the batches add {Show(growth)}\"", $"growth.Count(added => added < {least}) >= 2"), step);
        string rounding = $"for (int round = 0; round < {rounds}; round++)\n{{\n{Indent(string.Join('\n', round))}\n}}";
        return ["var sizes = new List<long>();", $"for (int batch = 0; batch <= 10; batch++)\n{{\n{Indent(string.Join('\n', [rounding, "Thread.Sleep(200); // Lets threads end, and events be sent.", .. measure]))}\n}}"];
    }
}
