using System.Diagnostics.CodeAnalysis;
using System.Globalization;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace EpConform.Agent;

/// <summary>Calls methods that are not the agent's own: a scenario's C# file, or a built assembly.</summary>
static class CodeVerbs
{
    [MethodImpl(MethodImplOptions.NoOptimization)]
    public static Verb[] Table() => [new("code", "name path method mode arg#", Run)];

    const BindingFlags Static = BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

    static bool hasRun;

    /// <summary>For Embedded: a reply whose ExitAction gives the status of a normal end.</summary>
    public static Reply EndWhenIdle() => (hasRun ? LateFailures.Poll() : 0) is int status
        ? new Reply("ok") { ExitAction = () => status }
        : new Reply("pending") { Retry = EndWhenIdle };

    /// <summary>The status for a process that ends normally.</summary>
    public static int ExitStatus() => hasRun && !OperatingSystem.IsBrowser() ? LateFailures.ExitStatus() : Environment.ExitCode;

    static Reply Run(Request request)
    {
        string mode = request.Choice("mode", "call background last");
        Prepare();
        return CatchErrors(() =>
        {
            MethodInfo method = FindMethod(Load(request), request.Optional("method"));
            object?[] values = Convert(method, request.Numbered("arg"));
            if (mode == "call")
                return OperatingSystem.IsBrowser() ? ReplyWhenDone(method, Begin(method, values)) : ReplyWithResult(method, Call(method, values));
            if (mode == "last")
                return new Reply("ok") { ExitAction = () => Call(method, values) is int status and not 0 ? status : ExitStatus() };
            LateFailures.RunInBackground(() =>
            {
                if (Call(method, values) is int status and not 0 && IsMain(method))
                    Environment.ExitCode = status;
            });
            return Reply.Ok();
        });
    }

    static Reply CatchErrors(Func<Reply> work)
    {
        try
        {
            return work();
        }
        catch (Exception problem) when (problem is not RequestException)
        {
            return new Reply("error").With("message", $"{problem.GetType()}: {problem.Message}{SourceLocation(problem)}");
        }
    }

    static void Prepare()
    {
        if (hasRun)
            return;
        hasRun = true;
        LateFailures.Watch();
        // Standard input and output belong to the protocol.
        Console.SetOut(new StreamWriter(Console.OpenStandardError()) { AutoFlush = true });
        if (!OperatingSystem.IsBrowser())
            Console.SetIn(TextReader.Null);
    }

#if NATIVE_AOT
    public const string LoadingMode = "linked";

    public static string BuiltIn()
    {
        using Stream? index = typeof(CodeVerbs).Assembly.GetManifestResourceStream("code-index");
        return index == null ? "" : new StreamReader(index).ReadToEnd();
    }

    static Assembly Load(Request request) => Assembly.Load(request.Text("name"));
#else
    public const string LoadingMode = "loads";

    static string Folder => Path.Combine(AppContext.BaseDirectory, "code");

    [MethodImpl(MethodImplOptions.NoOptimization)]
    public static string BuiltIn()
    {
        string index = Path.Combine(Folder, "index.txt");
        return File.Exists(index) ? File.ReadAllText(index) : "";
    }

    // With LoadFrom, what an assembly refers to is found beside it.
    static Assembly Load(Request request)
    {
        Assembly assembly = request.Optional("path") is string path
            ? Assembly.LoadFrom(path)
            : System.Runtime.Loader.AssemblyLoadContext.Default.LoadFromAssemblyPath(BuiltInPath(request.Text("name") + ".dll"));
        if (assembly.Location != "")
            AspNetCore.PrepareFor(assembly);
        return assembly;
    }

    // Assemblies that need ASP.NET Core are in a subfolder, where NativeAOT does not link them.
    static string BuiltInPath(string file) =>
        File.Exists(Path.Combine(Folder, file)) ? Path.Combine(Folder, file) : Path.Combine(Folder, "aspnetcore", file);
#endif

    static MethodInfo FindMethod(Assembly assembly, string? wanted)
    {
        // <Main> is the compiler's wrapper that waits for an asynchronous Main.
        if (wanted == null && assembly.EntryPoint is MethodInfo entry && !(OperatingSystem.IsBrowser() && entry.Name == "<Main>"))
            return entry;
        var found = new List<MethodInfo>();
        foreach (Type type in LoadableTypes(assembly))
            found.AddRange(Array.FindAll(type.GetMethods(Static), method => HasName(method, wanted)));
        if (found.Count == 1)
            return found[0];
        throw new RequestException(found.Count == 0
            ? $"there is no static method {wanted ?? "Main"}"
            : $"{found.Count} static methods are called {wanted ?? "Main"}");
    }

    // A file may have types that only a later runtime can load, for its cases that need one.
    static Type[] LoadableTypes(Assembly assembly)
    {
        try
        {
            return assembly.GetTypes();
        }
        catch (ReflectionTypeLoadException some)
        {
            return Array.FindAll(some.Types, type => type != null)!;
        }
    }

    static bool IsMain(MethodInfo method) => method.Name is "Main" or "<Main>$" or "<Main>";

    static bool HasName(MethodInfo method, string? wanted) => wanted == null
        ? method.Name is "Main" or "<Main>$"
        : $".{method.DeclaringType!.FullName}.{method.Name}".Replace('+', '.').EndsWith("." + wanted, StringComparison.Ordinal);

    static object?[] Convert(MethodInfo method, string[] arguments)
    {
        ParameterInfo[] parameters = method.GetParameters();
        if (parameters.Length == 1 && parameters[0].ParameterType == typeof(string[]))
            return [arguments];
        if (parameters.Length != arguments.Length)
            throw new RequestException($"{method.Name} takes {parameters.Length} arguments, not {arguments.Length}");
        var values = new object?[arguments.Length];
        for (int i = 0; i < values.Length; i++)
        {
            Type type = parameters[i].ParameterType;
            values[i] = type.IsEnum
                ? Enum.Parse(type, arguments[i])
                : System.Convert.ChangeType(arguments[i], type, CultureInfo.InvariantCulture);
        }
        return values;
    }

    static object? Call(MethodInfo method, object?[] values) => Finish(method, Begin(method, values));

    // What is left to wait for comes back as a task.
    static object? Begin(MethodInfo method, object?[] values)
    {
        object? Invoke() => method.Invoke(null, BindingFlags.DoNotWrapExceptions, null, values, null);
        if (Awaitables.IsAsyncVoid(method))
            return Awaitables.RunAsyncVoid(() => Invoke());
        return TaskOrValue(Invoke());
    }

    static object? TaskOrValue(object? result) => result is null or Task or IConvertible ? result : Awaitables.ToTask(result) ?? result;

    // The browser's one thread runs the task too, so it cannot wait for it.
    static Reply ReplyWhenDone(MethodInfo method, object? result) => IsPending(result)
        ? new Reply("pending") { Retry = () => CatchErrors(() => ReplyWhenDone(method, result)) }
        : ReplyWithResult(method, Finish(method, result));

    static bool IsPending(object? result) => result is Task task && (task.IsCompletedSuccessfully
        ? IsPending(task.GetType().GetProperty(nameof(Task<int>.Result))?.GetValue(task))
        : !task.IsCompleted);

    // A task's result may be a task again, as that of Task.Factory.StartNew(async () => ...) is.
    [DynamicDependency(DynamicallyAccessedMemberTypes.PublicProperties, typeof(Task<>))]
    static object? Finish(MethodInfo method, object? result)
    {
        Type? declared = method.ReturnType;
        while (result is Task task)
        {
            task.GetAwaiter().GetResult();
            PropertyInfo? property = declared?.GetProperty(nameof(Task<int>.Result));
            result = TaskOrValue(task is Task<object?> boxed ? boxed.Result : property?.GetValue(task));
            declared = property?.PropertyType;
        }
        if (result is System.Collections.IEnumerator or IAsyncDisposable && result.GetType().Name.Contains(">d__"))
            throw new NotSupportedException($"{method.Name} returns an iterator, whose code does not run until it is enumerated");
        return result;
    }

    static Reply ReplyWithResult(MethodInfo method, object? result)
    {
        Reply reply = Reply.Ok();
        if (result == null)
            return reply;
        if (result is int status and not 0 && IsMain(method))
            reply.With("exit-code", status);
        if (!result.GetType().IsDefined(typeof(CompilerGeneratedAttribute), inherit: false))
            return reply.With("result", Format(result));
        foreach (PropertyInfo property in result.GetType().GetProperties())
            reply.With(property.Name, Format(property.GetValue(result)));
        return reply;
    }

    static string Format(object? value) =>
        value is bool flag ? (flag ? "true" : "false") : System.Convert.ToString(value, CultureInfo.InvariantCulture) ?? "";

    [MethodImpl(MethodImplOptions.NoInlining)]
    static string SourceLocation(Exception problem)
    {
        try
        {
            foreach (System.Diagnostics.StackFrame frame in new System.Diagnostics.StackTrace(problem, fNeedFileInfo: true).GetFrames())
            {
                if (frame.GetFileName() is string file)
                    return $" (at {file}:{frame.GetFileLineNumber()})";
            }
        }
        catch (Exception unloadable) when (unloadable is IOException or TypeLoadException)
        {
            // Reading the frames needs the very assembly whose absence is being reported.
        }
        return "";
    }
}
