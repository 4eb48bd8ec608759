using System.Runtime.CompilerServices;

namespace EpConform.Agent;

/// <summary>Markers, the environment, and the ways in which a process can end.</summary>
static class ProcessVerbs
{
    [MethodImpl(MethodImplOptions.NoOptimization)]
    public static Verb[] Table() =>
    [
        new("mark", "name", Mark),
        new("getenv", "name", GetVariable),
        new("exit", "how code on", Exit),
    ];

    static Reply Mark(Request request)
    {
        string name = request.Text("name");
        bool written = MarkerSource.Log.IsEnabled();
        MarkerSource.Log.Mark(name);
        return Reply.Ok().With("written", written);
    }

    static Reply GetVariable(Request request)
    {
        string? value = Environment.GetEnvironmentVariable(request.Text("name"));
        Reply reply = Reply.Ok().With("set", value != null);
        return value == null ? reply : reply.With("value", value);
    }

    static Reply Exit(Request request)
    {
        string how = request.Choice("how", "return exit unhandled fail-fast abort sigterm sigint sigkill");
        int code = request.Number("code", 255, 0);
        bool onOtherThread = request.Choice("on", "main other") == "other";
        if (how == "return" && onOtherThread)
            throw new RequestException("only the main thread can return");

        int ExitAction()
        {
            if (how == "return")
                return code;
            if (onOtherThread)
                WorkerThreads.Start(() => End(how, code));
            else
                End(how, code);
            Thread.Sleep(Timeout.Infinite);
            return code;
        }
        return new Reply("ok") { ExitAction = ExitAction };
    }

    static void End(string how, int code)
    {
        switch (how)
        {
            case "exit":
                Environment.Exit(code);
                break;
            case "unhandled":
                throw new InvalidOperationException("unhandled on request");
            case "fail-fast":
                Environment.FailFast("failing on request");
                break;
            case "abort":
                Native.Abort();
                break;
            default:
                Native.Signal(how);
                break;
        }
    }
}
