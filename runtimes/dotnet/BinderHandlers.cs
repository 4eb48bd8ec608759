using System.Reflection;
using System.Runtime.Loader;

namespace EpConform.Agent;

/// <summary>A custom load context whose Load method calls a scenario's handler.</summary>
sealed class PluginContext(string name, bool isCollectible) : AssemblyLoadContext(name, isCollectible)
{
    public LoadHandler? Handler { get; set; }

    protected override Assembly? Load(AssemblyName name) => Handler?.OnResolving(this, name);
}

/// <summary>What the `handler` verb adds. Traces carry the names of its two public methods.</summary>
sealed class LoadHandler(Request request, AssemblyLoadContext context)
{
    [ThreadStatic]
    static bool isInNestedLoad;

    readonly AssemblyName? nested = request.Has("nested") ? BinderVerbs.ReadName(request, "nested") : null;
    readonly string wait = request.Choice("wait", "none meet hold");
    readonly string result = request.Choice("result", "null plugin wrong throw");

    public Assembly? OnResolving(AssemblyLoadContext sender, AssemblyName name) => Handle(name);

    public Assembly? OnAssemblyResolve(object? sender, ResolveEventArgs details) => Handle(new AssemblyName(details.Name));

    Assembly? Handle(AssemblyName name)
    {
        if (isInNestedLoad)
            return null;
        if (nested != null)
            LoadNested(nested);
        if (wait == "meet")
            LoadBatch.Current?.WaitForAllThreads();
        else if (wait == "hold")
            LoadBatch.Current?.Hold();

        return result switch
        {
            "plugin" => LoadPlugin(name.Name),
            "wrong" => LoadPlugin("EpConform.Dependency"),
            "throw" => throw new InvalidOperationException("thrown by a handler"),
            _ => null,
        };
    }

    Assembly? LoadPlugin(string? name)
    {
        string path = BinderVerbs.PluginPath(name);
        return File.Exists(path) ? context.LoadFromAssemblyPath(path) : null;
    }

    static void LoadNested(AssemblyName name)
    {
        isInNestedLoad = true;
        LoadBatch.Succeeds(() => AssemblyLoadContext.Default.LoadFromAssemblyName(name));
        isInNestedLoad = false;
    }
}
