using System.Runtime.CompilerServices;

namespace EpConform.Agent;

/// <summary>Plain events, for filters, buffers and callbacks.</summary>
static class EventVerbs
{
    [MethodImpl(MethodImplOptions.NoOptimization)]
    public static Verb[] Table() =>
    [
        new("emit", "count event provider threads depth", Emit),
        new("callbacks", "provider", Callbacks),
    ];

    static bool NamesLateProvider(Request request) => request.Choice("provider", "agent late") == "late";

    static Reply Emit(Request request)
    {
        int count = request.Count();
        Action<int> write = NamesLateProvider(request) ? LateWriter(request) : AgentWriter(request);
        WorkerThreads.Run(request, () => Workloads.Emit(write, count));
        return Reply.Ok();
    }

    static Action<int> LateWriter(Request request)
    {
        request.Choice("event", "Tick all");
        return LateSource.Log.Tick;
    }

    static Action<int> AgentWriter(Request request)
    {
        const string names = "Tick Always Critical Error Warning Verbose Red Green Yellow High all";
        AgentSource log = AgentSource.Log;
        Action<int>[] writers =
        [
            log.Tick, log.Always, log.Critical, log.Error, log.Warning,
            log.Verbose, log.Red, log.Green, log.Yellow, log.High,
        ];
        string name = request.Choice("event", names);
        return name == "all" ? (Action<int>)Delegate.Combine(writers)! : writers[Array.IndexOf(names.Split(' '), name)];
    }

    static Reply Callbacks(Request request) =>
        NamesLateProvider(request) ? LateSource.Log.Report() : AgentSource.Log.Report();
}
