using System.Diagnostics;
using System.Text.Json.Nodes;
using System.Text.RegularExpressions;

namespace EpConform.Repro;

/// <summary>How one run of a program ended.</summary>
/// <param name="Runs">How many it took to see that.</param>
sealed record RunResult(int Status, string Output, double Seconds, int Runs = 1)
{
    public string? Line(string label) => Regex.Match(Output, $"^{(label + ":").PadRight(10)}(.*)$", RegexOptions.Multiline | RegexOptions.RightToLeft) is { Success: true } line ? line.Groups[1].Value : null;

    public override string ToString() => $"it exits with {Status}" + (Line("actual") is string actual
        ? $", having expected {Line("expected")} and found {actual}"
        : $": {Output.Split('\n').FirstOrDefault(line => line.Trim() != "")}");
}

/// <summary>Builds projects and runs them, all inside one scratch folder.</summary>
sealed class ProjectRunner(string scratch, string agent, string caller)
{
    const string AgentFile = "epconform-agent.dll";
    public const int RunSeconds = 120;
    const int BuildSeconds = 900;

    int folders;

    string NewFolder() => Directory.CreateDirectory(Path.Combine(scratch, $"{folders++}")).FullName;

    /// <summary>Writes out the assembly that Roslyn emitted, which takes a tenth of the time of `dotnet build`. Returns its path.</summary>
    public string QuickBuild(Project project)
    {
        // The libraries are made by MSBuild.
        if (project.UsesLibraries)
            return Build(project);
        string folder = Directory.CreateDirectory(Path.Combine(scratch, "quick")).FullName;
        foreach (string package in Directory.GetFiles(AppContext.BaseDirectory, "Microsoft.Diagnostics.*.dll"))
        {
            if (Path.Combine(folder, Path.GetFileName(package)) is string copy && !File.Exists(copy))
                File.Copy(package, copy);
        }
        File.WriteAllText(Path.Combine(folder, "repro.runtimeconfig.json"), ProjectFile.RuntimeConfig(project));
        File.Delete(Path.Combine(folder, "repro.dll"));
        File.WriteAllBytes(Path.Combine(folder, "repro.dll"), project.Image);
        return Path.Combine(folder, "repro.dll");
    }

    /// <summary>Builds a copy of the project with `dotnet build`, as a user would. Returns the program's path.</summary>
    public string Build(Project project)
    {
        string folder = NewFolder(), output = NewFolder();
        Write(folder, ProjectFile.AllFiles(project, agent));
        var start = new ProcessStartInfo("dotnet", ["build", folder, "-o", output, "--disable-build-servers", "-v:quiet", "-p:NuGetAudit=false", "-p:RunAnalyzers=false"]);
        start.Environment["RestoreRootConfigDirectory"] = caller;
        start.Environment["DOTNET_CLI_TELEMETRY_OPTOUT"] = "1";
        RunResult built = Run(start, folder, BuildSeconds);
        return built.Status == 0 ? Path.Combine(output, "repro.dll") : throw new CannotExportException($"dotnet build fails: {built.Output.Split('\n').FirstOrDefault(line => line.Contains("error"))}");
    }

    /// <summary>Refuses to replace a file.</summary>
    public static void Write(string folder, Dictionary<string, string> files)
    {
        foreach ((string name, string text) in files)
        {
            Directory.CreateDirectory(Path.GetDirectoryName(Path.Combine(folder, name))!);
            using var writer = new StreamWriter(new FileStream(Path.Combine(folder, name), FileMode.CreateNew));
            writer.Write(text);
        }
    }

    /// <summary>Runs the program in place of a target's agent. As under the harness, the caller's runtime settings do not reach it.</summary>
    public RunResult Run(string program, JsonNode target, int seconds = RunSeconds)
    {
        string[] words = [.. target.Items("command").Select(word => word.ToString()).Select(word => word.EndsWith(AgentFile) ? program : word)];
        var start = new ProcessStartInfo(words[0], words[1..]);
        foreach (string name in start.Environment.Keys.Where(name => Regex.IsMatch(name, "^(DOTNET_(?!ROOT)|COMPlus_|CORECLR_|LC_|LANG)", RegexOptions.IgnoreCase)).ToArray())
            start.Environment.Remove(name);
        foreach ((string name, JsonNode value) in target.Entries("env"))
            start.Environment[name] = value.ToString();
        string folder = NewFolder();
        start.Environment["TMPDIR"] = folder;
        RunResult trial = Run(start, folder, seconds);
        Directory.Delete(folder, recursive: true);

        // What it printed goes into a public report.
        string output = trial.Output.Replace(Path.GetDirectoryName(program)!, "out").Replace(folder, "/tmp");
        return trial with { Output = Path.GetDirectoryName(words[0]) is { Length: > 1 } root ? output.Replace(root, "$DOTNET_ROOT") : output };
    }

    static RunResult Run(ProcessStartInfo start, string folder, int seconds)
    {
        (start.WorkingDirectory, start.RedirectStandardInput, start.RedirectStandardOutput, start.RedirectStandardError) = (folder, true, true, true);
        var watch = Stopwatch.StartNew();
        using Process process = Process.Start(start)!;
        process.StandardInput.Close();
        Task<string> output = process.StandardOutput.ReadToEndAsync(), errors = process.StandardError.ReadToEndAsync();
        if (process.WaitForExit(TimeSpan.FromSeconds(seconds)) && Task.WaitAll([output, errors], TimeSpan.FromSeconds(seconds)))
            return new RunResult(process.ExitCode, (errors.Result + output.Result).ReplaceLineEndings("\n"), watch.Elapsed.TotalSeconds);
        process.Kill(entireProcessTree: true);
        return new RunResult(-1, $"it did not end within {seconds} s", seconds);
    }
}
