using System.Runtime.CompilerServices;

namespace EpConform.Agent;

/// <summary>Does one-time initialization before the hello line, so that its events do not show up in a scenario's first step.</summary>
static class WarmUp
{
    public static void CreateSources()
    {
        GC.KeepAlive(MarkerSource.Log);
        GC.KeepAlive(AgentSource.Log);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static void Run()
    {
        CreateSources();
        BindReferences();

        // Contexts are numbered as they are created, and traces show the numbers.
        GC.KeepAlive(System.Runtime.Loader.AssemblyLoadContext.Default);
    }

    // The runtime binds a reference, and traces that, when it first compiles code that uses it.
    // Here is one type of each assembly that the verbs refer to and the request loop does not.
    [MethodImpl(MethodImplOptions.NoInlining)]
    static void BindReferences()
    {
        Type[] types =
        [
            typeof(Thread),
            typeof(ThreadPool),
            typeof(Monitor),
            typeof(List<string>),
            typeof(System.Runtime.InteropServices.Marshal),
        ];
        GC.KeepAlive(types);
    }
}
