using System.Globalization;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.Loader;

namespace EpConform.Agent;

/// <summary>Load contexts, and the ways of loading an assembly into them.</summary>
static class BinderVerbs
{
    [MethodImpl(MethodImplOptions.NoOptimization)]
    public static Verb[] Table() =>
    [
        new("context", "name", CreateContext),
        new("handler", "on context nested culture wait result", AddHandler),
        new("load", "name version culture context by use threads held", Load),
        new("release", "", Release),
        new("unload", "", Unload),
    ];

    const int MaxUnloadRounds = 20;

    static readonly Dictionary<string, PluginContext> contexts = [];
    static LoadBatch? heldBatch;

    public static string PluginPath(string? name) => Path.Join(AppContext.BaseDirectory, "plugins", name + ".dll");

    public static AssemblyName ReadName(Request request, string key)
    {
        var name = new AssemblyName { Name = request.Text(key) };
        if (name.Name.Length == 0 || name.Name.IndexOfAny(['/', '\\', ',', '\0']) >= 0)
            throw new RequestException($"{key} must be the simple name of an assembly, not '{name.Name}'");
        if (request.Optional("version") is string version)
        {
            name.Version = Version.TryParse(version, out Version? parsed) && parsed.Revision >= 0
                ? parsed
                : throw new RequestException($"version must be like 1.0.0.0, not '{version}'");
        }
        if (request.Optional("culture") is string culture)
            name.CultureInfo = ReadCulture(culture);
        // The runtime knows its core library's satellite by the key as well as the name.
        if (name.Name == "System.Private.CoreLib.resources")
            name.SetPublicKey(typeof(object).Assembly.GetName().GetPublicKey());
        return name;
    }

    static CultureInfo ReadCulture(string culture)
    {
        try
        {
            return new CultureInfo(culture);
        }
        catch (CultureNotFoundException)
        {
            throw new RequestException($"culture must be like fr-FR, not '{culture}'");
        }
    }

    static AssemblyLoadContext ReadContext(Request request)
    {
        string name = request.Optional("context") ?? "default";
        if (name == "default")
            return AssemblyLoadContext.Default;
        return contexts.TryGetValue(name, out PluginContext? context)
            ? context
            : throw new RequestException($"there is no context '{name}'");
    }

    static Reply CreateContext(Request request)
    {
        string name = request.Text("name");
        if (name == "default" || contexts.ContainsKey(name))
            throw new RequestException($"there is already a context '{name}'");
        contexts.Add(name, new PluginContext(name, isCollectible: false));
        return Reply.Ok();
    }

    static Reply AddHandler(Request request)
    {
        AssemblyLoadContext context = ReadContext(request);
        var handler = new LoadHandler(request, context);
        switch (request.RequiredChoice("on", "load resolving assembly-resolve"))
        {
            case "resolving":
                context.Resolving += handler.OnResolving;
                break;
            case "assembly-resolve":
                AppDomain.CurrentDomain.AssemblyResolve += handler.OnAssemblyResolve;
                break;
            default:
                if (context is not PluginContext custom)
                    throw new RequestException("only a custom context has a Load method");
                custom.Handler = handler;
                break;
        }
        return Reply.Ok();
    }

    static Reply Load(Request request)
    {
        var batch = new LoadBatch(request, ReadContext(request));
        if (!request.Flag("held"))
            return batch.Run();
        if (heldBatch != null)
            throw new RequestException("a load is already held");
        if (!batch.StartHeld())
            throw new RequestException("the load ended without meeting a wait=hold handler");
        heldBatch = batch;
        return Reply.Ok();
    }

    static Reply Release(Request request)
    {
        LoadBatch batch = heldBatch ?? throw new RequestException("no load is held");
        heldBatch = null;
        return batch.Release();
    }

    // The runtime frees the context's code from a finalizer, one collection after the context is gone.
    static Reply Unload(Request request)
    {
        int before = Heap.Collections;
        WeakReference context = LoadAndUnload();
        for (int i = 0; i < MaxUnloadRounds && context.IsAlive; i++)
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }
        return context.IsAlive
            ? Reply.Unsupported("the runtime does not unload contexts")
            : Reply.Ok().With("collections", Heap.Collections - before);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static WeakReference LoadAndUnload()
    {
        var context = new PluginContext("collectible", isCollectible: true);
        context.LoadFromAssemblyPath(PluginPath("EpConform.Dependency"));
        context.Unload();
        return new WeakReference(context, trackResurrection: true);
    }
}
