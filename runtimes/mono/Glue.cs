using System.Runtime.InteropServices.JavaScript;
using System.Runtime.Versioning;

[assembly: SupportedOSPlatform("browser")]

namespace EpConform.Mono;

/// <summary>Lets agent.mjs call the agent.</summary>
/// <remarks>It finds the agent by reflection, so that a change to the agent does not relink the WebAssembly runtime.</remarks>
static partial class Glue
{
    static readonly Type agent = Type.GetType("EpConform.Agent.Embedded, epconform-agent", throwOnError: true)!;
    static readonly Func<string> start = Find<Func<string>>("Start");
    static readonly Func<string, string> answer = Find<Func<string, string>>("Answer");
    static readonly Func<int> end = Find<Func<int>>("End");

    static T Find<T>(string name) where T : Delegate => agent.GetMethod(name)!.CreateDelegate<T>();

    [JSExport]
    internal static string Start(string folder)
    {
        AppContext.SetData("APP_CONTEXT_BASE_DIRECTORY", folder);
        return start();
    }

    [JSExport]
    internal static string Answer(string line) => answer(line);

    [JSExport]
    internal static int End() => end();
}
