using System.Reflection;
using System.Runtime.Loader;

namespace EpConform.Agent;

/// <summary>The loads of one `load` request, one for each thread.</summary>
sealed class LoadBatch
{
    [ThreadStatic]
    static LoadBatch? current;

    [ThreadStatic]
    static bool hasArrived;

    readonly AssemblyLoadContext context;
    readonly AssemblyName name;
    readonly string method;
    readonly bool use;
    readonly int threads;
    readonly Countdown inHandler;
    readonly Countdown heldOrEnded = new(1);
    readonly Countdown released = new(1);
    Thread? heldThread;
    bool isToBeHeld;
    bool wasHeld;
    int loaded;
    int failed;

    public LoadBatch(Request request, AssemblyLoadContext context)
    {
        this.context = context;
        name = BinderVerbs.ReadName(request, "name");
        method = request.Choice("by", "name type path bytes file from");
        use = request.Flag("use");
        threads = request.Threads();
        inHandler = new Countdown(Math.Max(threads, 1));
        if (threads > 0 && request.Flag("held"))
            throw new RequestException("a held load has one thread of its own");
    }

    /// <summary>The batch that this thread is loading for.</summary>
    public static LoadBatch? Current => current;

    public static bool Succeeds(Action load)
    {
        try
        {
            load();
            return true;
        }
        catch (Exception failure) when (failure is IOException or InvalidOperationException or TargetInvocationException)
        {
            return false;
        }
    }

    public Reply Run()
    {
        WorkerThreads.Run(threads, LoadAndCount);
        return Totals();
    }

    /// <summary>Starts the load on a new thread. Returns whether it is now blocked in a `wait=hold` handler.</summary>
    public bool StartHeld()
    {
        isToBeHeld = true;
        heldThread = WorkerThreads.Start(() =>
        {
            LoadAndCount(0);
            heldOrEnded.Signal();
        });
        heldOrEnded.Wait();
        return wasHeld;
    }

    public Reply Release()
    {
        released.Signal();
        heldThread?.Join();
        return Totals();
    }

    /// <summary>For a `wait=meet` handler: blocks until every thread of the batch is in the handler or done.</summary>
    public void WaitForAllThreads()
    {
        SignalArrival();
        inHandler.Wait();
    }

    /// <summary>For a `wait=hold` handler: blocks a `held=true` load until the verb `release`.</summary>
    public void Hold()
    {
        if (!isToBeHeld)
            return;
        wasHeld = true;
        heldOrEnded.Signal();
        released.Wait();
    }

    Reply Totals() => Reply.Ok().With("loaded", loaded).With("failed", failed);

    void SignalArrival()
    {
        if (!hasArrived)
            inHandler.Signal();
        hasArrived = true;
    }

    void LoadAndCount(int thread)
    {
        var wanted = (AssemblyName)name.Clone();
        wanted.Name = name.Name?.Replace("{thread}", thread.ToString());
        current = this;
        hasArrived = false;
        bool succeeded = Succeeds(() => LoadAndUse(wanted));
        Interlocked.Increment(ref succeeded ? ref loaded : ref failed);

        // A load that needed no handler must not leave the others waiting for it.
        SignalArrival();
        current = null;
    }

    void LoadAndUse(AssemblyName wanted)
    {
        Assembly assembly = Load(wanted);
        if (use)
            assembly.GetType(MainType(wanted))?.GetMethod("Use")?.Invoke(null, null);
    }

    static string MainType(AssemblyName assembly) => assembly.Name == "EpConform.Plugin" ? "Plugin" : "Leaf";

    Assembly Load(AssemblyName wanted)
    {
        string path = BinderVerbs.PluginPath(wanted.Name);
        switch (method)
        {
            case "type":
                using (context.EnterContextualReflection())
                    return Type.GetType(MainType(wanted) + ", " + wanted.FullName)?.Assembly ?? throw new FileNotFoundException();
            case "path":
                return context.LoadFromAssemblyPath(path);
            case "bytes":
                return context.LoadFromStream(new MemoryStream(File.ReadAllBytes(path)));
            case "file":
                return Assembly.LoadFile(path);
            case "from":
                return Assembly.LoadFrom(path);
            default:
                // A missing satellite of the core library gives null instead of an exception.
                return context.LoadFromAssemblyName(wanted) ?? throw new FileNotFoundException();
        }
    }
}
