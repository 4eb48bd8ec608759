namespace EpConform.Agent;

/// <summary>The agent without its loop, for a runtime whose thread may not wait for input.</summary>
/// <remarks>runtimes/mono/Glue.cs finds these methods by name.</remarks>
public static class Embedded
{
    static Func<int>? ending;

    public static string Start()
    {
        WarmUp.Run();
        return Program.Hello().ToString();
    }

    public static string Answer(string line)
    {
        Reply reply = Program.Answer(line);
        ending = reply.Ending;
        return reply.ToString();
    }

    /// <summary>Call it once the answer is sent. Returns the exit status, or -1 to go on.</summary>
    public static int End() => ending?.Invoke() ?? -1;
}
