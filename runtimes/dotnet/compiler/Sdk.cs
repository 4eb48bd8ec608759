using System.Reflection;
using System.Runtime.InteropServices;
using System.Runtime.Loader;

namespace EpConform.Compiler;

/// <summary>An error that the user can fix. Its message is all that is printed.</summary>
sealed class CompileException(string message) : Exception(message);

/// <summary>The reference assemblies of one version of .NET.</summary>
sealed record Libraries(int Major, string Folder, string? AspNetCoreFolder);

/// <summary>The newest SDK of the `dotnet` that runs this program.</summary>
static class Sdk
{
    static readonly string root = Path.GetFullPath("../../..", RuntimeEnvironment.GetRuntimeDirectory());
    static bool usesCompiler;

    public static Libraries Oldest(bool withAspNetCore) => new(
        6, Path.Combine(AppContext.BaseDirectory, "net6.0"), withAspNetCore ? Path.Combine(AppContext.BaseDirectory, "aspnetcore6.0") : null);

    /// <summary>The line of `.depends` (docs/targets.md) by which another SDK makes a compiled file stale.</summary>
    public static string Dependency => $"{Path.Combine(root, "sdk")}\t*/.version\n";

    public static Libraries Newest(bool withAspNetCore)
    {
        string pack = NewestIn(Path.Combine(root, "packs", "Microsoft.NETCore.App.Ref"));
        string? webPack = withAspNetCore ? NewestIn(Path.Combine(root, "packs", "Microsoft.AspNetCore.App.Ref")) : null;
        return new Libraries(VersionOf(pack).Major, LibrariesOf(pack), webPack == null ? null : LibrariesOf(webPack));
    }

    static string LibrariesOf(string pack) => Directory.GetDirectories(Path.Combine(pack, "ref")).Single();

    /// <summary>Call this before any method that uses the compiler's types.</summary>
    public static void UseCompiler()
    {
        if (usesCompiler)
            return;
        usesCompiler = true;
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
