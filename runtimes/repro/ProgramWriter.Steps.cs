using System.Text.Json.Nodes;

namespace EpConform.Repro;

// The steps, and the verdict on one of them.
sealed partial class ProgramWriter
{
    // The runtime sends what it has every 100 ms.
    const int MaxLiveWaitMs = 1000;

    static readonly string[] processInfo = ["command-line", "os", "arch", "entry-assembly", "runtime-version", "runtime-id"];

    string? failedStepExpected;
    bool usesAgentProvider;

    static bool EndsProcess(JsonNode step) => step.Text("verb") is "quit" or "exit" || step.Get("body").Text("mode") == "last";

    // A step that changes nothing, and whose reply is not needed, is left out.
    bool IsReadOnly(JsonNode step) => step.Text("verb") switch
    {
        "callbacks" => step.Get("body").Get("provider") == null,
        "getenv" or "file" or "leaks" => true,
        "mark" => !finding.Case.Flag("paused") && !finding.IsAboutProcess && finding.Check?.ToJsonString().Contains("Marker") != true,
        // ProcessInfo, ProcessEnvironment, ProcessInfo2 and ProcessInfo3.
        "ipc" => step.Text("command") is "0x0400" or "0x0402" or "0x0404" or "0x0408" && !finding.IsAboutProcess && step.Get("malformed") == null,
        _ => false,
    };

    List<string> Step(JsonNode step)
    {
        string name = step.Text("name") ?? step.Text("verb")!;
        JsonNode source = step["source"]!;
        Dictionary<string, string> variables = [];
        foreach ((string, string Key) entry in neededReplyValues.Keys.Where(entry => entry.Step == step.Text("name")).ToArray())
        {
            neededReplyValues.Remove(entry, out string? variable);
            variables[entry.Key] = variable!;
        }
        bool hasTimeRange = timeRanges.Remove(step.Text("name") ?? "", out (string Begin, string End) timeRange);
        bool retries = source.Text("eventually") != null, isFailedStep = step == finding.Step;
        if (IsReadOnly(step) && variables.Count == 0 && !hasTimeRange && !retries && !isFailedStep)
            return [];

        if (step.Text("verb") == "leaks")
            return isFailedStep ? FindLeak(step) : throw new CannotExportException("it reads the reply to 'leaks'");

        (string Key, JsonNode Matcher)[] expectations = isFailedStep || retries ? ReplyExpectations(step, isFailedStep) : [];
        foreach ((string key, _) in expectations.Where(expectation => !variables.ContainsKey(expectation.Key)))
            variables[key] = names.Unique(key == "result" ? name : $"{name} {key}");
        Value ValueOf(string key) => new(variables[key], Names: key == "status" && step.Text("verb") is "ipc" or "start" or "stop" ? Catalogue.Entries("errors") : null);
        string holds = string.Join(" && ", expectations.Select(expectation => Matchers.Test(expectation.Matcher, ValueOf(expectation.Key))));
        List<string> statements = Perform(step, new(variables));
        if (retries && expectations.Length > 0)
            statements = Retry(statements, variables, holds, source.Text("eventually")!);
        else if (source.Text("repeat") is string times && step.Text("verb") != "wait")
            statements = Repeat(statements, variables, $"int round = 0; round < {CSharpText.Number(times)}; round++");

        if (isFailedStep && expectations.Length == 0)
            statements.AddRange(JudgeLiveStream(source));
        else if (isFailedStep)
            Judge(new([], string.Join(", ", expectations.Select(expectation => $"the {expectation.Key} is {Matchers.Describe(expectation.Matcher, ValueOf(expectation.Key))}")),
                "$\"" + string.Join(", ", expectations.Select(expectation => Shown(step, expectation.Key, variables[expectation.Key]))) + "\"", holds), step);
        return hasTimeRange ? [Timestamp(timeRange.Begin), .. statements, Timestamp(timeRange.End)] : statements;
    }

    void Judge(Verdict found, JsonNode step)
    {
        string what = step.Text("verb") switch
        {
            "ipc" => $"in the reply to {step.Text("command-name")}, ",
            "start" => "after CollectTracing, ",
            "stop" => "after StopTracing, ",
            "file" => $"for files named {step.Get("body").Text("name") ?? step.Text("body")}, ",
            "code" => $"from {step.Get("body").Text("method") ?? "Main"}, ",
            "tool" => $"from {step.Items("body")[0]}, ",
            _ => "",
        };
        (verdict, failedStepExpected) = (found, Text(what + found.Expected));
    }

    static string Shown(JsonNode step, string key, string variable) => step.Text("verb") == "file" && key == "text"
        ? $"the text has {{{variable}.Length}} characters"
        : $"the {CSharpText.Literal(key)[1..^1].Replace("{", "{{").Replace("}", "}}")} is {{{variable}{(key == "output" ? ".Trim()" : "")}}}";

    // The matchers on a step's reply. For the step that failed, only those that did not hold.
    (string, JsonNode)[] ReplyExpectations(JsonNode step, bool isFailedStep)
    {
        (string Key, JsonNode Value)[] all = step.Get("source").Entries("reply");
        JsonNode? values = finding.Failure.Get("values");
        if (!isFailedStep)
            return all;
        if (values.Text("wrong") is string wrong)
            return [.. all.Where(expectation => wrong.Split(", ").Any(key => key == expectation.Key || key == "missing " + expectation.Key))];
        if (values.Text("status") != null)
            return step.Text("verb") == "code" ? [("status", "ok"), ("message", "")] : [("status", "OK")];
        return values.Text("result") != null ? [("result", "0")] : [];
    }

    List<string> JudgeLiveStream(JsonNode source)
    {
        JsonNode? until = source.Get("until");
        if (!until.Flag("in-order"))
            throw new CannotExportException("TraceEvent shows a live stream's events only once they are in time order, and this step asks for more");
        Features.Add("UNFINISHED");
        var selection = new Selection(this, until!);
        Judge(new([], $"a live reader has been given {until.Text("count")} {selection.Words} by now", "actual", $"actual >= {CSharpText.Number(until.Text("count")!)}"), source);
        return [$"int actual = Read({NameOf(Session(until.Text("session")))}.TraceSoFar).Count(e => {selection.Condition});"];
    }

    // The variables are declared before a loop, and set in it.
    static List<string> Repeat(List<string> statements, Dictionary<string, string> variables, string header, string? last = null)
    {
        string body = variables.Values.Aggregate(string.Join('\n', statements), (text, variable) => text.Replace($"string {variable} = ", $"{variable} = "));
        return [.. variables.Values.Select(variable => $"string {variable} = \"\";"), $"for ({header})\n{{\n{Indent(body + last)}\n}}"];
    }

    static List<string> Retry(List<string> statements, Dictionary<string, string> variables, string holds, string ms) =>
        Repeat(statements, variables, $"var waited = Stopwatch.StartNew(); waited.ElapsedMilliseconds < {CSharpText.Number(ms)}; Thread.Sleep(10)", $"\nif ({holds})\n    break;");

    List<string> Perform(JsonNode step, Dictionary<string, string> variables)
    {
        JsonNode? body = step.Get("body");
        string verb = step.Text("verb")!;
        List<string> Declared(string statement, Func<string, string?> value) => [statement, .. variables.Select(variable =>
            $"string {variable.Value} = {value(variable.Key) ?? throw new CannotExportException($"the key '{variable.Key}' of the step '{verb}' has no translation")};")];
        if (verb is "start" or "stop" or "stall" or "drain" or "abandon")
        {
            JsonNode session = Session(body!.ToString());
            string name = NameOf(session), stop = $"{name}.Stop();";
            string code = string.Join('\n', ChangeSession(step, session));
            if (verb == "stop" && variables.Remove("status", out string? status))
                code = code.Replace(stop, $"string {status} = {stop}");
            return Declared(code, key => key switch
            {
                "status" => $"{name}.Status",
                "id" => $"Text(BitConverter.ToUInt64({name}.Id))",
                "descriptor" or "connection" => $"{name}.{char.ToUpperInvariant(key[0])}{key[1..]}",
                _ => null,
            });
        }
        switch (verb)
        {
            case "wait" or "still-paused" when step != finding.Step || step.Get("source").Get("until") != null:
                long ms = long.Parse(CSharpText.Number(body!.ToString())) * long.Parse(step.Get("source").Text("repeat") ?? "1");
                return [$"Thread.Sleep({(step.Get("source").Get("until") == null ? ms : Math.Min(ms, MaxLiveWaitMs))});"];
            case "quit":
                return ["target.Quit();"];
            case "ipc" when body.Flag("hold"):
                return [$"using Stream {names.Unique("unread")} = {Request(step, "Post")};"];
            // 0x0401 is ResumeRuntime.
            case "ipc" when variables.Count == 0 && step.Text("command") == "0x0401" && step.Get("malformed") == null:
                return [$"new DiagnosticsClient({Pid}).ResumeRuntime();"];
            case "ipc" when variables.Count == 0:
                return [isRepeating ? Request(step, "Send") + ";" : $"Console.WriteLine({CSharpText.Literal($"The reply to {step.Text("command-name")}: ")} + {Request(step, "Send")}.Status);"];
            case "ipc":
                string reply = names.Unique("reply");
                return Declared($"var {reply} = {Request(step, "Send")};", key => RequestValue(step, reply, key));
            case "tool":
                string tool = names.Unique("tool");
                Features.Add("FOLDER");
                return Declared($"var {tool} = Tool({string.Join(", ", step.Items("body").Select(word => Text(word.ToString())))});",
                    key => key switch { "output" => $"{tool}.Output", "status" => $"{tool}.Status == 0 ? \"OK\" : Text({tool}.Status)", _ => null });
            case "file":
                string files = names.Unique("files");
                return Declared($"string[] {files} = {FindFiles(body.Text("name") ?? body!.ToString())};", key => FileValue(body, files, key));
            case "mark" when finding.Check?.ToJsonString().Contains("Marker") != true:
                return InTarget(new Work([], []), []);
            case var _ when !step.Flag("is-verb"):
                throw new CannotExportException($"the step '{verb}' has no translation");
            default:
                return Workload(step, variables);
        }
    }

    IEnumerable<string> ChangeSession(JsonNode step, JsonNode session)
    {
        if (step.Text("verb") == "stall")
            Features.Add("STALL");
        bool isFirst = !isRepeating && session.Text("via") == "step" && step == steps.FirstOrDefault(other => other.Text("verb") == "start" && Session(other.Text("body")) == session);
        return step.Text("verb") switch
        {
            "start" => Start(session, isFirst),
            "stop" => Stop(session),
            "stall" => [$"{NameOf(session)}.MayRead.Reset();"],
            "drain" => [$"{NameOf(session)}.MayRead.Set();"],
            _ => [$"{NameOf(session)}.Disconnect();"],
        };
    }

    List<string> Workload(JsonNode step, Dictionary<string, string> variables)
    {
        string verb = step.Text("verb")!;
        bool catches = variables.ContainsKey("status") || step.Get("source").Get("reply").Text("status") == "error";
        string[] keys = catches ? [] : [.. variables.Keys];
        if (verb is "load" or "unload" or "handler" && step.ToJsonString() is var text && (verb == "unload" || text.Contains("EpConform.") || text.Contains("plugin")))
            Features.Add("LIBRARIES");
        Work work = verb == "code"
            ? sources.Call(step["body"]!, keys, argument => Text(argument).Replace("Target.Folder", "Environment.CurrentDirectory").Replace("target.Id", "Environment.ProcessId"))
            : sources.Verb(verb, step.Entries("body"), keys);
        usesAgentProvider |= work.Statements.Concat(work.Values).Any(code => code.Contains("AgentSource.Log")) || (verb == "spawn" && step.Get("body").Text("work") == "emit");
        if (catches)
        {
            string thrown = names.Unique("thrown");
            work = new Work(
                [$"Exception? {thrown} = null;", $"try {{ {string.Join(' ', work.Statements)} }}\ncatch (Exception problem) {{ {thrown} = problem; }}"],
                [.. variables.Keys.Select(key => key == "status" ? $"{thrown} == null ? \"ok\" : \"error\"" : $"{thrown} == null ? \"\" : $\"{{{thrown}.GetType()}}: {{{thrown}.Message}}\"")]);
        }
        return EndsProcess(step) ? [$"target.Post({Lambda(work.Statements)});", "target.Quit();"] : InTarget(work, [.. variables.Values]);
    }

    List<string> InTarget(Work work, string[] variables)
    {
        string[] texts = [.. work.Values.Select(value => $"Text({value})")];
        if (isOneProcess)
            return [.. work.Statements, .. variables.Zip(texts, (variable, text) => $"string {variable} = {text};")];
        if (variables.Length == 0)
            return [$"target.Run({Lambda(work.Statements)});" + (work.Statements.Count == 0 ? " // Waits until it runs managed code." : "")];
        if (variables.Length == 1)
            return [$"string {variables[0]} = target.Run({Lambda([.. work.Statements, $"return {texts[0]};"])});"];
        string all = names.Unique("results");
        return [
            $"string[] {all} = target.Run({Lambda([.. work.Statements, $"return string.Join('\\t', {string.Join(", ", texts)});"])}).Split('\\t');",
            .. variables.Select((variable, i) => $"string {variable} = {all}[{i}];")];
    }

    static string Lambda(List<string> statements) => statements switch
    {
        [] => "static () => { }",
        [string only] when only.StartsWith("return ") && !only.Contains('\n') => $"static () => {only[7..^1]}",
        [string only] when only.StartsWith("_ = ") => $"static () => {{ {only.Split(" //")[0]} }}",
        [string only] when !only.Contains('\n') => $"static () => {{ {only} }}",
        _ => $"static () =>\n{{\n{Indent(string.Join('\n', statements))}\n}}",
    };

    string Request(JsonNode step, string method)
    {
        JsonNode? body = step.Get("body");
        if (step.Text("malformed") is string message)
            return method == "Send" ? $"Ipc.SendMalformed({Pid}, {CSharpText.Literal(message)} /* {CSharpText.Comment(body!.ToJsonString())} */)" : throw new CannotExportException("it holds a malformed request open");
        string[] fields = [.. body.Items("payload").Select(item => ((JsonObject)item).Single()).Select(item => (item.Key, item.Value!.ToString()) switch
        {
            ("string", string text) => Text(text),
            ("hex", string digits) => $"Convert.FromHexString({CSharpText.Literal(string.Concat(digits.Where(char.IsAsciiHexDigit)))})",
            (string type, string number) when number.Contains("${") => $"{(type == "u8" ? "Byte" : "UInt" + type[1..])}.Parse({Text(number)})",
            (string type, string number) => string.Format(type switch { "u8" => "(byte){0}", "u16" => "(ushort){0}", "u32" => "{0}u", _ => "{0}ul" }, CSharpText.Number(number)),
        })];
        return $"Ipc.{method}({string.Join(", ", [Pid, $"{step.Text("command")} /* {CSharpText.Comment(step.Text("command-name")!)} */", .. fields])})";
    }

    static string? RequestValue(JsonNode step, string reply, string key)
    {
        // ProcessInfo3's reply starts with a version. Then come 8 bytes of process id, 16 of cookie, and the strings.
        int start = step.Text("command") == "0x0408" ? 4 : 0;
        return key switch
        {
            "status" => $"{reply}.Status",
            "size" => $"Text({reply}.Payload.Length)",
            "result" or "version" => $"Text(BitConverter.ToUInt32({reply}.Payload))",
            "id" or "pid" => $"Text(BitConverter.ToUInt64({reply}.Payload, {start}))",
            "cookie" => $"Text(new Guid({reply}.Payload.AsSpan({start + 8}, 16)))",
            "message" => $"Ipc.StringAt({reply}.Payload, 4, 0)",
            _ when processInfo.Contains(key) => $"Ipc.StringAt({reply}.Payload, {start + 24}, {Array.IndexOf(processInfo, key)})",
            _ => null,
        };
    }

    // The target's socket is among those of other processes, and not in a private folder as under the harness.
    string FindFiles(string glob) => glob.StartsWith("dotnet-diagnostic-")
        ? $"Directory.GetFiles(Path.GetTempPath(), {Text("dotnet-diagnostic-${pid}-*")})"
        : $"Directory.GetFiles({Text("${dir}")}, {Text(glob)})";

    static string? FileValue(JsonNode? body, string files, string key) => key switch
    {
        "count" => $"Text({files}.Length)",
        "name" => $"Text({files}.Select(Path.GetFileName).Min())",
        "size" => $"Text(new FileInfo({files}.Min()!).Length)",
        "hex" => $"Convert.ToHexString([.. File.ReadAllBytes({files}.Min()!).Take(64)]).ToLowerInvariant()",
        "text" => $"string.Concat({files}.OrderBy(e => e).Take(1).Select(File.ReadAllText)).Replace('\\0', '\\n')",
        "left-over" => $"Text(LeftOver(File.ReadAllBytes({files}.Min()!), {CSharpText.Number(body.Get("records").Text("from") ?? "0")}, {CSharpText.Number(body.Get("records").Text("size-at") ?? "0")}))",
        _ => null,
    };
}
