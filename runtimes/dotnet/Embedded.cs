namespace EpConform.Agent;

/// <summary>The agent without its loop, for a runtime whose thread may not wait for input.</summary>
/// <remarks>runtimes/mono/Glue.cs finds these methods by name.</remarks>
public static class Embedded
{
    static Reply? last;

    public static string Start()
    {
        WarmUp.Run();
        return Program.Hello().ToString();
    }

    /// <summary>Returns "" while the work waits for the event loop. Then call it again with the same line.</summary>
    /// <remarks>An empty line is the end of the input.</remarks>
    public static string Answer(string line)
    {
        last = last?.Retry?.Invoke() ?? (line == "" ? CodeVerbs.EndWhenIdle() : Program.Answer(line));
        return last.Retry == null ? last.ToString() : "";
    }

    /// <summary>Call it once the answer is sent. Returns the exit status, or -1 to go on.</summary>
    public static int End() => last?.ExitAction?.Invoke() ?? -1;
}
