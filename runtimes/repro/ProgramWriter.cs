using System.Text.Json.Nodes;
using System.Text.RegularExpressions;

namespace EpConform.Repro;

/// <summary>Writes the Program.cs for one failure of a case: its sessions and steps in order, and then the verdict.</summary>
/// <remarks>The verdict is translated first and the steps from last to first, so that each step knows what is needed of it.</remarks>
sealed partial class ProgramWriter
{
    const int DeadlineSeconds = 20;

    // Keywords whose events a program does not cause by tracing itself: gc, contention, exception and managedheapcollect.
    const ulong SelfTraceableKeywords = 0x80C001;

    readonly Finding finding;
    readonly Names names;
    readonly Sources sources;
    readonly JsonNode[] steps, sessions;
    readonly (string Key, JsonNode Value)[] environment;
    readonly bool isOneProcess;
    readonly Dictionary<(string Step, string Key), string> neededReplyValues = [];
    readonly Dictionary<string, (string Begin, string End)> timeRanges = [];
    readonly Dictionary<JsonNode, string> sessionNames = [];
    readonly HashSet<JsonNode> checkedSessions = [];
    Verdict? verdict;
    bool needsThread, isRepeating;

    /// <param name="dropped">Steps, sessions and values of `env` that are left out.</param>
    public ProgramWriter(Finding finding, HashSet<JsonNode> dropped, bool isOneProcess, Names names, Sources sources)
    {
        (this.finding, this.isOneProcess, this.names, this.sources) = (finding, isOneProcess, names, sources);
        steps = [.. finding.Steps.Except(dropped)];
        sessions = [.. finding.Sessions.Except(dropped)];
        environment = [.. finding.Environment.Where(variable => !dropped.Contains(variable.Value))];
        Matchers = new Matchers(this);
    }

    public Matchers Matchers { get; }

    public JsonNode Catalogue => finding.Request["catalogue"]!;

    /// <summary>The symbols for the #if directives of support/Tracing.cs.</summary>
    public HashSet<string> Features { get; } = [];

    string Pid => isOneProcess ? "Environment.ProcessId" : "target.Id";

    bool EndsEarly => steps.Any(EndsProcess);

    public static string Indent(string text) => Regex.Replace(text, "^(?=.)", "    ", RegexOptions.Multiline);

    /// <summary>A program that traces itself is the shorter one, but its client must not disturb what is checked.</summary>
    public bool CanBeOneProcess() =>
        environment.Length == 0 && !finding.Case.Flag("paused") && !finding.IsAboutProcess && !EndsEarly &&
        !steps.Any(step => step.Text("verb") is "file" or "pool" or "spawn" or "leaks" or "tool" || step.ToJsonString().Contains("${dir}")) &&
        sessions.All(session => session.Text("via") is "ipc" or "step" && !session.Flag("user-events") && session.Items("providers").All(provider => provider.Text("name") switch
        {
            Selection.Runtime => provider.Text("level") != "5" && ((ulong)CSharpText.ParseNumber(provider.Text("keywords")!)! & ~SelfTraceableKeywords) == 0,
            string name => name != "*" && !name.StartsWith("Microsoft-DotNET") && !name.StartsWith("System.Runtime") && !name.StartsWith("System.Net"),
            _ => false,
        }));

    public string Write()
    {
        verdict = finding.Check is JsonNode check ? new Checks(this, check.Text("kind")!, check["body"]!).Translate() : GeneralVerdict();
        string expected = verdict == null ? "" : Text(verdict.Expected);
        List<string> body = [];
        foreach (JsonNode step in steps.AsEnumerable().Reverse())
        {
            body.InsertRange(0, Step(step));
            if (step == finding.Step)
                expected = failedStepExpected!;
        }
        if (timeRanges.Remove("steps", out (string Begin, string End) all))
            body = [Timestamp(all.Begin), .. body, Timestamp(all.End)];
        if (verdict == null || neededReplyValues.Count + timeRanges.Count > 0)
            throw new CannotExportException("it needs a step that is left out");
        (string launch, List<string> startUp) = StartUp();
        body = [.. startUp, .. body, .. ShutDown()];
        string run = string.Join('\n', body);
        if (finding.Name == "deadline")
            run = $"Task steps = Task.Run(() =>\n{{\n{Indent(run)}\n    target.Quit();\n}});";
        else if (finding.IsAboutProcess)
            run = $"try\n{{\n{Indent(run)}\n}}\ncatch (Exception problem)\n{{\n    Console.WriteLine(problem.Message);\n}}";
        return $"""
            // {CSharpText.Comment(finding.Failure.Text("known") is string defect ? $"Exits with 1 while this is so: {defect}" : $"Exits with 1 unless this holds: {finding.Title.TrimEnd('.')}.")}
            using System.Diagnostics;
            using System.Diagnostics.Tracing;
            using System.Globalization;
            using System.Reflection;
            using System.Runtime.Loader;
            using System.Text;
            using System.Text.RegularExpressions;
            {(sources.UsesAgent ? $"using {Sources.AgentNamespace};\n" : "")}using Microsoft.Diagnostics.NETCore.Client;
            using Microsoft.Diagnostics.Tracing;
            using static Tracing;

            {launch}{run}

            {string.Concat(verdict.Statements.Select(statement => statement + "\n"))}Console.WriteLine($"runtime:  {"{Environment.Version}"}");
            Console.WriteLine({Prefixed("expected: ", expected)});
            Console.WriteLine({Prefixed("actual:   ", verdict.Actual)});
            return {verdict.Holds} ? 0 : 1;

            """;
    }

    static string Prefixed(string label, string text) =>
        text.StartsWith('"') || text.StartsWith("$\"") ? text.Insert(text.IndexOf('"') + 1, label) : $"\"{label}\" + {text}";

    static string Timestamp(string name) => $"long {name} = Stopwatch.GetTimestamp();";

    /// <summary>The C# for a scenario's text, with its variables.</summary>
    public string Text(string text)
    {
        string[] parts = Regex.Split(text, @"(\$\$\{|\$\{[^}]*\})");
        if (parts is ["", not "$${" and string only, ""])
            return only == "${pid}" ? $"Text({Pid})" : Variable(only[2..^1]);
        if (parts.Where((part, i) => i % 2 == 1).All(part => part == "$${"))
            return CSharpText.Literal(text.Replace("$${", "${"));
        return "$\"" + string.Concat(parts.Select((part, i) => i % 2 == 1 && part != "$${"
            ? $"{{{Variable(part[2..^1])}}}"
            : CSharpText.Literal(part.Replace("$${", "${"))[1..^1].Replace("{", "{{").Replace("}", "}}"))) + "\"";
    }

    string Variable(string name)
    {
        needsThread |= name == "thread";
        if (name == "dir")
            Features.Add("FOLDER");
        string? step = steps.Select(one => one.Text("name")).Where(one => name.StartsWith(one + ".")).MaxBy(one => one?.Length);
        return name switch
        {
            "pid" => Pid,
            "dir" => "Target.Folder",
            "thread" => "thread",
            "version" => "Environment.Version.ToString()",
            "runtime" => "\"coreclr\"",
            "lib" => throw new CannotExportException("it needs one of epconform's own binaries, such as its profiler or its start-up hook"),
            _ when step != null => ReplyVariable(step, name[(step.Length + 1)..]),
            _ => throw new CannotExportException($"the variable ${{{name}}} has no translation"),
        };
    }

    string ReplyVariable(string step, string key) =>
        neededReplyValues.TryGetValue((step, key), out string? known) ? known : neededReplyValues[(step, key)] = names.Unique(key == "result" ? step : $"{step} {key}");

    /// <summary>The variables between whose times a check's events lie, or null for the whole trace.</summary>
    public (string Begin, string End)? TimeRange(string? during, string? session, bool mayOccurUnprompted)
    {
        JsonNode owner = Session(session);
        bool spansSteps = owner.Flag("markers") && owner.Text("via") != "step" && !EndsEarly && !finding.Case.Flag("paused") &&
            !steps.Any(step => step.Text("verb") is "stop" or "abandon" && Session(step.Text("body")) == owner);
        during ??= spansSteps && mayOccurUnprompted ? "steps" : "trace";
        if (during == "trace")
            return null;
        return timeRanges.TryGetValue(during, out (string, string) known) ? known : timeRanges[during] = (names.Unique("begin"), names.Unique("end"));
    }

    public JsonNode Session(string? name) =>
        finding.Sessions.FirstOrDefault(session => name == null || session.Text("name") == name) is JsonNode found && sessions.Contains(found)
            ? found
            : throw new CannotExportException("it needs a session that is left out");

    string NameOf(JsonNode session) =>
        sessionNames.TryGetValue(session, out string? name) ? name : sessionNames[session] = names.Unique(finding.Sessions.Length == 1 ? "session" : session.Text("name") + " session");

    public string SessionWords(string? session) => sessions.Length > 1 ? $" in {NameOf(Session(session))}" : "";

    static bool GoesToFile(JsonNode session) => session.Text("via") is "startup" or "env";

    /// <summary>The bytes of a session's trace.</summary>
    public string Trace(string? name)
    {
        JsonNode session = Session(name);
        if (session.Flag("user-events"))
            throw new CannotExportException("it reads what was written to user_events, which only a kernel can show");
        checkedSessions.Add(session);
        if (EndsEarly)
            Features.Add("UNFINISHED");
        return GoesToFile(session) ? $"File.ReadAllBytes(Path.Combine({Text("${dir}")}, {Text(session.Text("file") ?? "trace.nettrace")}))" : NameOf(session) + ".Trace";
    }

    // The checks that every case has. Null if the failure is that of a step.
    Verdict? GeneralVerdict()
    {
        string? session = finding.Failure.Get("values").Text("session");
        switch (finding.Name)
        {
            case var _ when finding.Step != null:
                return null;
            case var _ when finding.IsSemantic:
                return new InvariantCheck(this, names, finding).Translate();
            case "trace.filter":
                string unwanted = $"{finding.Failure["values"].Text("provider")}/{finding.Failure["values"].Text("event")}";
                return new Checks(this, "absent", new JsonObject { ["of"] = unwanted, ["session"] = session, ["during"] = "trace" }).Translate();
            case "process":
                JsonNode status = ExitStatuses(finding.Case.Get("exit") ?? "0");
                return new(["int actual = target.Quit();"], $"the target process ends with status {Matchers.Describe(status, new(""))}",
                    "$\"it ends with status {actual}{(actual > 128 ? $\" (signal {actual - 128})\" : \"\")}\"", Matchers.Test(status, new("actual", IsNumber: true)));
            case "deadline":
                return new([$"bool isDone = steps.Wait(TimeSpan.FromSeconds({DeadlineSeconds}));"], $"the steps finish and the target exits within {DeadlineSeconds} s",
                    "(isDone ? \"they do\" : \"they hang\")", "isDone");
            case "trace.loss":
                return new([$"int actual = LostEvents({Trace(session)});"], "0 lost events", "actual", "actual == 0");
            case "trace.framing" or "trace.end-marker" or "trace.metadata" or "trace.stack-ids":
                return new([$"string actual = TryReading({Trace(session)});"], "a whole trace", "actual", "actual == \"a whole trace\"");
            default:
                throw new CannotExportException($"TraceEvent has no way to test '{finding.Name}'");
        }
    }

    // As Process.ExitCode gives them: on Unix, 128 plus the signal.
    static JsonNode ExitStatuses(JsonNode? matcher) => matcher switch
    {
        JsonArray options => new JsonArray([.. options.Select(ExitStatuses)]),
        JsonObject tests => new JsonObject(tests.Select(test => KeyValuePair.Create(test.Key, (JsonNode?)ExitStatuses(test.Value)))),
        _ => matcher!.ToString() switch
        {
            "crash" => new JsonObject { ["not"] = new JsonObject { ["min"] = "0", ["max"] = "128" } },
            "aborted" => "134",
            "killed" => new JsonArray("130", "137", "143"),
            "faulted" => new JsonArray("132", "135", "136", "139"),
            string name => Finding.StatusOf(name),
        },
    };
}
