using System.Text.Json.Nodes;
using System.Text.RegularExpressions;

namespace EpConform.Repro;

/// <summary>One failure of one case, as harness/repro/describe_case.c describes it.</summary>
sealed class Finding
{
    public const string SemanticPrefix = "semantic.";

    static readonly string[] signals = ["SIGHUP", "SIGINT", "SIGQUIT", "SIGILL", "SIGTRAP", "SIGABRT", "SIGBUS", "SIGFPE", "SIGKILL", "SIGUSR1", "SIGSEGV", "SIGUSR2", "SIGPIPE", "SIGALRM", "SIGTERM"];

    public Finding(JsonNode request, JsonNode @case, JsonNode failure)
    {
        (Request, Case, Failure, Name) = (request, @case, failure, failure.Text("check")!);
        Steps = @case.Items("steps");
        Sessions = @case.Items("sessions");
        Check = failure.Get("as-check") ?? @case.Items("checks").FirstOrDefault(check => check.Text("name") == Name);
        JsonNode[] named = [.. Steps.Where(step => Check == null && (step.Text("name") ?? step.Text("verb")) == Name)];
        Step = named.FirstOrDefault(step => step.Text("line") == failure.Text("line")) ?? named.FirstOrDefault();

        AgentSwitches = [.. @case.Entries("env").Select(variable => variable.Key).Where(name => name.StartsWith("EPCONFORM_") && @case.Text("condition") != null)];

        // Invariant globalization is left out, since the project's runtimeconfig.json sets it.
        Environment = [.. @case.Entries("env").Where(variable => !AgentSwitches.Contains(variable.Key) &&
            (variable.Key, variable.Value.ToString()) != ("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1"))];
    }

    /// <summary>All that the generator was given, with the catalogue and the invariants.</summary>
    public JsonNode Request { get; }

    public JsonNode Case { get; }

    public JsonNode Failure { get; }

    public string Name { get; }

    /// <summary>The item of `expect` that failed, if one did.</summary>
    public JsonNode? Check { get; }

    /// <summary>The step that failed, if one did.</summary>
    public JsonNode? Step { get; }

    public JsonNode[] Steps { get; }

    public JsonNode[] Sessions { get; }

    public (string Key, JsonNode Value)[] Environment { get; }

    /// <summary>The variables with which a condition has the agent set something up.</summary>
    public string[] AgentSwitches { get; }

    public string Title => IsSemantic ? Failure.Text("detail")!.Split('\n')[0] : Failure.Text("title") ?? Case.Text("title")!;

    public bool IsSemantic => Name.StartsWith(SemanticPrefix);

    public bool IsAboutProcess => Name is "process" or "deadline";

    /// <summary>Other builds on which the harness saw this check hold. One lucky run does not count where it is a known race.</summary>
    public JsonNode[] GoodBuilds => [.. Case.Items("others").Where(other => other.Text("outcome") is "pass" or "fail" &&
        !other.Items("intermittent").Any(check => check.ToString() == Name) &&
        !other.Items("not-passed").Any(check => check.ToString() == Name || check.ToString() is "process" or "deadline"))];

    string? Count => Failure.Get("values").Text("count");

    public static string StatusOf(string ending) => signals.Contains(ending) ? $"{129 + Array.IndexOf(signals, ending)}" : ending;

    /// <summary>The steps that come too late to matter.</summary>
    public IEnumerable<JsonNode> StepsAfterFailure()
    {
        if (Step != null)
            return Steps.SkipWhile(step => step != Step).Skip(1);
        string text = Check?.ToJsonString() ?? "";
        if (CheckedStep == null || Regex.Matches(text, "\"during\"").Count > 1)
            return [];
        return Steps[(Array.FindLastIndex(Steps, step => step == CheckedStep || text.Contains($"${{{step.Text("name")}.")) + 1)..];
    }

    JsonNode? CheckedStep => Steps.FirstOrDefault(step => step.Text("name") is string name && name == Check.Get("body").Text("during"));

    /// <summary>The steps, sessions and variables to try removing. Only a good build can show that the smaller project is still a valid test.</summary>
    public IEnumerable<JsonNode> RemovableParts()
    {
        if (GoodBuilds.Length > 0 && !Failure.Flag("is-intermittent"))
            return [.. Steps.AsEnumerable().Reverse().Where(step => step != Step && step != CheckedStep), .. Sessions.Skip(1), .. Environment.Select(variable => variable.Value)];

        // Whatever the steps are, a process must not crash, leak or break an invariant.
        if (IsSemantic || Step.Text("verb") == "leaks" || (Name == "process" && Case.Get("exit") == null))
            return [.. Steps.AsEnumerable().Reverse().Where(step => step != Step), .. Sessions.Skip(1)];

        // With no such build: calls of the same method that other checks look at, and work that follows a wrong value.
        static string Kind(JsonNode step) => $"{step.Text("verb")} {step.Get("body").Text("method")}";
        if (CheckedStep != null)
            return Count == "0" ? [] : Steps.Where(step => step != CheckedStep && step.Text("name") != null && Kind(step) == Kind(CheckedStep));
        bool sawAll = Check.Text("kind") == "fields" ? Count != "0" : Check.Text("kind") == "values" && Count == $"{Check.Get("body").Items("are").Length}";
        return sawAll ? Steps.AsEnumerable().Reverse().TakeWhile(step => step.Flag("is-verb")).SkipLast(1) : [];
    }

    /// <summary>Whether the program's `actual` tells of the failure that the harness saw, and not of a mistake of its own.</summary>
    /// <param name="isExact">Whether a count must be the very same.</param>
    public bool Agrees(string actual, bool isExact)
    {
        if (Name == "process")
            return Failure.Get("values") is var values && (values.Text("signal") ?? values.Text("status")) is not string ending || actual.Contains($"status {StatusOf(ending)}");
        if (actual.Contains(Matchers.Missing) && Failure.Get("values").Get("missing") == null && Failure.Text("actual") is string seen && !seen.Contains("missing"))
            return false;
        if (Check == null || Count == null || Check.Get("body").Get("per") != null || Check.Text("kind") == "trace")
            return true;
        if (Check.Text("kind") is "count" or "absent" && isExact && Check.Get("body").Get("same-as") == null)
            return actual == Count;

        // With more events than the case has, the program would fail on a correct runtime too.
        if (Check.Text("kind") == "values" && Count == $"{Check.Get("body").Items("are").Length}" && actual.Split(", ").Length != int.Parse(Count) && Regex.IsMatch(actual, @"\A\[-?\d+(, -?\d+)*\]\z"))
            return false;
        bool sawNone = Regex.IsMatch(actual, @"\A(0\z|0 and |\[\]|0 events|0 of 0 |0 pairs, 0 deep)");
        return !sawNone || Count == "0";
    }
}
