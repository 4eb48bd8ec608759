using System.Diagnostics.Tracing;
using System.Text.Json.Nodes;
using System.Text.RegularExpressions;

namespace EpConform.Repro;

// The target process and its sessions.
sealed partial class ProgramWriter
{
    const string DefaultRundown = "0x80020139";

    // assemblyloader and loader. With them, the program's own references are loaded before any session starts.
    const ulong LoadKeywords = 0xC;

    (string Launch, List<string> Statements) StartUp()
    {
        JsonNode[] Via(string way) => [.. sessions.Where(session => session.Text("via") == way)];
        bool isPaused = finding.Case.Flag("paused");
        List<string> statements = [.. Via("suspended").SelectMany(session => Start(session, isFirst: true))];
        if (statements.Count > 0)
            statements.Add($"new DiagnosticsClient({Pid}).ResumeRuntime();");

        // The agent's provider is there before any session that does not begin with the process.
        List<string> warmUp = usesAgentProvider ? ["_ = AgentSource.Log; // Creates the provider."] : [];
        warmUp.InsertRange(0, finding.AgentSwitches.Select(sources.SetUpFor).OfType<string>());
        if (sessions.SelectMany(session => session.Items("providers")).Any(provider => provider.Text("name") == Selection.Runtime && ((ulong)CSharpText.ParseNumber(provider.Text("keywords")!)! & LoadKeywords) != 0))
            warmUp.Add("Array.ForEach(Assembly.GetExecutingAssembly().GetReferencedAssemblies().Where(name => name.Name!.StartsWith(\"System\")).ToArray(), name => Assembly.Load(name));");
        if (needsThread)
        {
            sources.UsesAgent = true;
            statements.AddRange(InTarget(new Work(warmUp, ["Native.CurrentThreadId()"]), ["thread"]));
        }
        else if (!isPaused && (warmUp.Count > 0 || (!isOneProcess && sessions.Concat(steps).Any(part => part.Text("via") is "ipc" or "step" || part.Text("verb") is "ipc" or "file"))))
        {
            statements.AddRange(InTarget(new Work(warmUp, []), []));
        }
        statements.AddRange(Via("ipc").SelectMany(session => Start(session, isFirst: true)));
        if (isOneProcess)
            return ("", statements);

        Dictionary<string, string> variables = [];
        if (Via("suspended").Length > 0)
            variables["DOTNET_DefaultDiagnosticPortSuspend"] = "1";
        foreach (JsonNode session in Via("startup"))
            AddStartupVariables(session, variables);
        foreach ((string name, JsonNode value) in environment)
            variables[name] = value.ToString();
        if (finding.Case.Flag("has-ports"))
            UseDefaultPort(variables);
        if (isPaused || Via("suspended").Length > 0)
            Features.Add("PAUSED");
        if (sessions.Any(GoesToFile))
            Features.Add("FOLDER");
        string list = string.Join(",", variables.Select(variable => $"{(variables.Count > 1 ? "\n    " : "")}({CSharpText.Literal(variable.Key)}, {Text(variable.Value)})"));
        string kernel = Features.Contains("USER_EVENTS") ? "UserEventsSession.LetRegistrationsSucceed();\n" : "";
        return ($"if (args is [\"target\"])\n    return Target.Serve();\n\n{kernel}using var target = new Target({list});\n", statements);
    }

    void AddStartupVariables(JsonNode session, Dictionary<string, string> variables)
    {
        variables["DOTNET_EnableEventPipe"] = variables["DOTNET_EventPipeOutputStreaming"] = "1";
        variables["DOTNET_EventPipeConfig"] = session.Text("config")!.Replace("${", "$${");
        if (session.Text("buffer-mb") != "64")
            variables["DOTNET_EventPipeCircularMB"] = session.Text("buffer-mb")!;
        if (session.Flag("blocking"))
            variables["DOTNET_EventPipeBufferingMode"] = "1";
        if (session.Get("stacks") != null)
            variables["DOTNET_EventPipeEnableStackwalk"] = session.Flag("stacks") ? "1" : "0";
        if (sessions.All(other => other.Text("rundown") == "0x0"))
            variables["DOTNET_EventPipeRundown"] = "0";
    }

    // One port that only serves to pause the runtime can be the default one, which Microsoft's client finds by itself.
    static void UseDefaultPort(Dictionary<string, string> variables)
    {
        variables.Remove("DOTNET_DiagnosticPorts", out string? ports);
        if (!Regex.IsMatch(ports ?? "", @"\A(\$\{port\.[^}]*\}(,connect|,suspend|,nosuspend)*)?\z"))
            throw new CannotExportException("it needs several connect ports, which DiagnosticsClient does not offer");
        if (ports != null && !ports.Contains("nosuspend"))
            variables["DOTNET_DefaultDiagnosticPortSuspend"] = "1";
    }

    IEnumerable<string> Start(JsonNode session, bool isFirst)
    {
        if (!session.Flag("barrier"))
            Features.Add("NO_BARRIER");
        string name = NameOf(session), creation = Creation(session);
        yield return $"{(isFirst ? "var " : "")}{name} = {creation};";
        if (session.Text("copies") != "1")
            yield return $"{(isFirst ? "var " : "")}{name}Copies = Enumerable.Range(1, {int.Parse(session.Text("copies")!) - 1}).Select(_ => {creation}).ToList();";
    }

    string Creation(JsonNode session)
    {
        if (session.Flag("user-events"))
        {
            Features.Add("USER_EVENTS");
            int descriptors = session.Flag("vanishes") ? -1 : Array.IndexOf(["none", "usual", "two"], session.Text("descriptor"));
            return descriptors >= 0
                ? $"new UserEventsSession({Pid}, descriptors: {descriptors},\n{Indent(RequestFields(session))})"
                : throw new CannotExportException("its client misbehaves in a way that needs the kernel's user_events");
        }
        string?[] providers = [.. session.Items("providers").Select(Provider)];
        // DiagnosticsClient sends CollectTracing2, and keeps the reply to itself.
        int version = int.Parse(session.Text("version")!);
        if (version != 2 || providers.Contains(null) || providers.Length == 0 || IsReplyRead(session))
            return $"new RawSession({Pid}, 0x{0x0201 + version:x4} /* CollectTracing{(version > 1 ? version : "")} */,\n{Indent(RequestFields(session))})";
        string list = string.Join(",", providers.Select(provider => (providers.Length > 1 || provider!.Length > 90 ? "\n    " : "") + provider));
        return $"new Session({Pid}, [{list}]{(session.Text("rundown") == DefaultRundown ? ", rundown: true" : "")}" +
            $"{(session.Text("buffer-mb") == "64" ? "" : $", bufferMB: {session.Text("buffer-mb")}")})";
    }

    bool IsReplyRead(JsonNode session) => steps.Any(step => step.Text("verb") is "start" or "stop" && Session(step.Text("body")) == session &&
        (step == finding.Step || step.Get("source").Get("reply") != null || finding.Case.ToJsonString().Contains($"${{{step.Text("name")}.")));

    // The payload of CollectTracing, with a line for the session and one for each provider.
    static string RequestFields(JsonNode session)
    {
        int version = int.Parse(session.Text("version")!);
        bool isUserEvents = session.Flag("user-events");
        static string Text(string? text) => text == null ? "null" : CSharpText.Literal(text);
        static string Line(params string?[] fields) => string.Join(", ", fields.OfType<string>());
        static string Ids(JsonNode owner) => Line([$"{owner.Items("ids").Length}u /* ids */", .. owner.Items("ids").Select(id => $"{id}u")]);
        string head = Line(
            version < 5 ? null : isUserEvents ? "1u /* user_events */" : "0u /* streaming */",
            isUserEvents ? null : $"{session.Text("buffer-mb")}u /* MB */, 1u /* NetTrace */",
            version < 2 ? null : $"{(version >= 4 ? session.Text("rundown") + "ul" : session.Text("rundown") == "0x0" ? "false" : "true")} /* rundown */",
            version < 3 || isUserEvents ? null : $"{session.Text("stacks") ?? "true"} /* stacks */",
            $"{session.Items("providers").Length}u /* providers */");
        IEnumerable<string> providers = session.Items("providers").Select(provider => Line([
            $"{provider.Text("keywords")}ul /* keywords */, {provider.Text("level")}u /* level */", Text(provider.Text("name")), $"{Text(provider.Text("arguments"))} /* arguments */",
            version < 5 ? null : $"{(provider.Flag("only-ids") ? "true /* only */" : "false /* all but */")}, {Ids(provider)}",
            !isUserEvents ? null : $"{Text(provider.Text("tracepoint"))} /* tracepoint */, {provider.Items("sets").Length}u /* sets */",
            .. provider.Items("sets").Select(set => $"{Text(set.Text("name"))}, {Ids(set)}")]));
        return string.Join(",\n", [head, .. providers, .. version >= 6 && !isUserEvents ? [session.Flag("blocking") ? "1u /* block */" : "0u /* drop */"] : Array.Empty<string>()]);
    }

    // Null if DiagnosticsClient would format its arguments in another way.
    string? Provider(JsonNode provider)
    {
        string[][] arguments = [.. (provider.Text("arguments") ?? "").Split(';', StringSplitOptions.RemoveEmptyEntries).Select(pair => pair.Split('='))];
        if (arguments.Any(pair => pair is not [{ Length: > 0 }, { Length: > 0 }]) || arguments.DistinctBy(pair => pair[0]).Count() < arguments.Length)
            return null;
        ulong bits = (ulong)CSharpText.ParseNumber(provider.Text("keywords")!)!;
        var level = (EventLevel)int.Parse(provider.Text("level")!);
        string[] words = [.. Catalogue.Get("keywords").Entries(provider.Text("name")!).Select(keyword => (keyword.Key, Bit: ulong.Parse(keyword.Value.ToString())))
            .Where(keyword => ulong.IsPow2(keyword.Bit) && (bits & keyword.Bit) != 0).DistinctBy(keyword => keyword.Bit).Select(keyword => keyword.Key)];
        string keywords = bits == ulong.MaxValue ? "-1" : (bits > long.MaxValue ? $"unchecked((long)0x{bits:X})" : $"0x{bits:X}") +
            (words.Length is > 0 and < 8 ? $" /* {CSharpText.Comment(string.Join('+', words))} */" : "");
        string pairs = string.Join(", ", arguments.Select(pair => $"[{CSharpText.Literal(pair[0])}] = {CSharpText.Literal(pair[1])}"));
        return $"new({CSharpText.Literal(provider.Text("name")!)}, {(Enum.IsDefined(level) ? $"EventLevel.{level}" : $"(EventLevel){level}")}, keywords: {keywords}" +
            (arguments.Length > 0 ? $", new Dictionary<string, string> {{ {pairs} }})" : ")");
    }

    IEnumerable<string> Stop(JsonNode session)
    {
        if (steps.Any(step => step.Text("verb") == "stall" && Session(step.Text("body")) == session))
            yield return $"{NameOf(session)}.MayRead.Set();";
        yield return $"{NameOf(session)}.Stop();";
        if (session.Text("copies") != "1")
            yield return $"{NameOf(session)}Copies.ForEach(other => other.Stop());";
    }

    bool IsOpenAtEnd(JsonNode session) =>
        steps.LastOrDefault(step => step.Text("verb") is "start" or "stop" or "abandon" && Session(step.Text("body")) == session) is JsonNode last
            ? last.Text("verb") == "start"
            : session.Text("via") is "ipc" or "suspended";

    IEnumerable<string> ShutDown()
    {
        if (EndsEarly)
            return [];
        bool waitsForExit = finding.IsAboutProcess || checkedSessions.Any(GoesToFile);
        JsonNode[] open = [.. sessions.Where(IsOpenAtEnd)];
        IEnumerable<string> stops = open.Take(waitsForExit ? open.Length : Array.FindLastIndex(open, checkedSessions.Contains) + 1).SelectMany(Stop);
        return waitsForExit && !finding.IsAboutProcess ? [.. stops, "target.Quit();"] : stops;
    }
}
