using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.Loader;

namespace EpConform.Agent;

/// <summary>Lets a scenario's code use the ASP.NET Core that is installed beside the runtime.</summary>
/// <remarks>The agent does not name that framework in its runtimeconfig.json, because it must start without it.</remarks>
static class AspNetCore
{
    const string Framework = "Microsoft.AspNetCore.App";

    static readonly List<Assembly> prepared = [];
    static string[] folders = [];

    /// <summary>The folder of the runtime's own version, or else the newest with its major and minor version. Null if there is none.</summary>
    [MethodImpl(MethodImplOptions.NoOptimization)]
    public static string? Find()
    {
        string runtime = Path.GetDirectoryName(typeof(object).Assembly.Location) ?? "";
        string versions = Path.Combine(runtime, "..", "..", Framework);
        if (runtime == "" || !Directory.Exists(versions))
            return null;
        string? newest = null;
        foreach (string folder in Directory.GetDirectories(Path.GetFullPath(versions), $"{Environment.Version.Major}.{Environment.Version.Minor}.*"))
        {
            if (Path.GetFileName(folder) == Path.GetFileName(runtime))
                return folder;
            if (newest == null || VersionOf(folder) > VersionOf(newest))
                newest = folder;
        }
        return newest;
    }

    /// <summary>Leaves any other assembly alone, since a Resolving handler shows in the binder's events.</summary>
    public static void PrepareFor(Assembly assembly)
    {
        if (prepared.Contains(assembly))
            return;
        if (IsUsedBy(assembly))
            Enable(assembly);
        prepared.Add(assembly);
    }

    static void Enable(Assembly assembly)
    {
        string own = Path.GetDirectoryName(assembly.Location)!;
        string framework = Find() ?? throw new NotSupportedException(
            $"{Path.GetFileName(assembly.Location)} needs {Framework} {Environment.Version.ToString(2)}, which is not installed beside this runtime. " +
            "With `requires: [libraries.aspnetcore]` the case is unsupported on such a target");
        if (folders.Length == 0)
            AssemblyLoadContext.Default.Resolving += Resolve;
        // A program is built with a copy of a library only if that is newer than the framework's.
        folders = [own, .. folders, framework];
        // The host would look for controllers in the agent, and for appsettings.json in the working folder.
        SetDefault("ASPNETCORE_APPLICATIONNAME", assembly.GetName().Name!);
        SetDefault("ASPNETCORE_CONTENTROOT", own);
    }

    // A program may use it only through a library of its own.
    static bool IsUsedBy(Assembly assembly)
    {
        string settings = Path.ChangeExtension(assembly.Location, "runtimeconfig.json");
        if (File.Exists(settings))
            return File.ReadAllText(settings).Contains(Framework);
        foreach (AssemblyName name in assembly.GetReferencedAssemblies())
        {
            bool isPartOfIt = name.Name!.StartsWith("Microsoft.AspNetCore", StringComparison.Ordinal) ||
                name.Name.StartsWith("Microsoft.Extensions.", StringComparison.Ordinal);
            if (isPartOfIt && !File.Exists(Path.Combine(Path.GetDirectoryName(assembly.Location)!, name.Name + ".dll")))
                return true;
        }
        return false;
    }

    static Assembly? Resolve(AssemblyLoadContext context, AssemblyName name)
    {
        foreach (string folder in folders)
        {
            string path = Path.Combine(folder, name.Name + ".dll");
            if (File.Exists(path))
                return context.LoadFromAssemblyPath(path);
        }
        return null;
    }

    static void SetDefault(string variable, string value) =>
        Environment.SetEnvironmentVariable(variable, Environment.GetEnvironmentVariable(variable) ?? value);

    static Version VersionOf(string folder) =>
        Version.TryParse(Path.GetFileName(folder).Split('-')[0], out Version? version) ? version : new Version();
}
