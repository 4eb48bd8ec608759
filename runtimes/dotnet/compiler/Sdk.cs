using System.Reflection;
using System.Runtime.InteropServices;
using System.Runtime.Loader;

namespace EpConform.Compiler;

/// <summary>An error that the user can fix. Its message is all that is printed.</summary>
sealed class CompileException(string message) : Exception(message);

/// <summary>The reference assemblies of one version of .NET.</summary>
sealed record Libraries(int Major, string Folder);

/// <summary>The newest SDK of the `dotnet` that runs this program.</summary>
static class Sdk
{
    static readonly string root = Path.GetFullPath("../../..", RuntimeEnvironment.GetRuntimeDirectory());

    public static readonly Libraries Oldest = new(6, Path.Combine(AppContext.BaseDirectory, "net6.0"));

    /// <summary>The line of `.depends` (docs/targets.md) by which another SDK makes a compiled file stale.</summary>
    public static string Dependency => $"{Path.Combine(root, "sdk")}\t*/.version\n";

    public static Libraries Newest()
    {
        string pack = NewestIn(Path.Combine(root, "packs", "Microsoft.NETCore.App.Ref"));
        return new Libraries(VersionOf(pack).Major, Directory.GetDirectories(Path.Combine(pack, "ref")).Single());
    }

    /// <summary>Call this before any method that uses the compiler's types.</summary>
    public static void UseCompiler()
    {
        string folder = Path.Combine(NewestIn(Path.Combine(root, "sdk")), "Roslyn", "bincore");
        AssemblyLoadContext.Default.Resolving += (AssemblyLoadContext context, AssemblyName name) =>
        {
            string path = Path.Combine(folder, name.Name + ".dll");
            return File.Exists(path) ? context.LoadFromAssemblyPath(path) : null;
        };
    }

    static string NewestIn(string folder) =>
        (Directory.Exists(folder) ? Directory.GetDirectories(folder).MaxBy(VersionOf) : null) ??
        throw new CompileException($"compiling C# needs the .NET SDK, and there is nothing in {folder}");

    static Version VersionOf(string folder) =>
        Version.TryParse(Path.GetFileName(folder).Split('-')[0], out Version? version) ? version : new Version();
}
