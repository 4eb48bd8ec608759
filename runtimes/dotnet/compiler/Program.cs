using System.Runtime.CompilerServices;

namespace EpConform.Compiler;

/// <summary>Compiles the C# files of scenarios into assemblies that the agent can load.</summary>
static class Program
{
    const string Usage = """
        usage: epconform-compile                   compiles the file $EPCONFORM_ARGUMENT into $EPCONFORM_FOLDER
               epconform-compile SCENARIOS FOLDER  makes FOLDER hold a build of each C# file under SCENARIOS
        """;

    static int Main(string[] arguments)
    {
        try
        {
            switch (arguments)
            {
                case [] when Environment.GetEnvironmentVariable("EPCONFORM_ARGUMENT") is string file &&
                    Environment.GetEnvironmentVariable("EPCONFORM_FOLDER") is string folder:
                    CompileMissing([new Source(file)], folder, warningsAreErrors: false);
                    File.WriteAllText(Path.Combine(folder, ".depends"), Sdk.Dependency);
                    break;
                case [string scenarios, string folder]:
                    CompileSuite(scenarios, folder);
                    break;
                default:
                    throw new CompileException(Usage);
            }
            return 0;
        }
        catch (Exception problem) when (problem is CompileException or IOException or UnauthorizedAccessException)
        {
            Console.Error.WriteLine(problem.Message);
            return 1;
        }
    }

    // The index changes only when the set does, so that ninja links the native agent no more than it must.
    static void CompileSuite(string scenarios, string folder)
    {
        Source[] sources = [.. Directory.GetFiles(scenarios, "*.cs", SearchOption.AllDirectories).Select(path => new Source(path))];
        // The native agent links every assembly in the folder itself, and cannot link ASP.NET Core.
        CompileMissing([.. sources.Where(source => !source.UsesAspNetCore)], folder, warningsAreErrors: true);
        CompileMissing([.. sources.Where(source => source.UsesAspNetCore)], Path.Combine(folder, "aspnetcore"), warningsAreErrors: true);
        string[] names = [.. sources.Select(source => source.Name).Order(StringComparer.Ordinal)];
        foreach (string path in Directory.GetFiles(folder, "*.dll", SearchOption.AllDirectories))
        {
            if (!names.Contains(Path.GetFileNameWithoutExtension(path)))
                File.Delete(path);
        }
        string index = Path.Combine(folder, "index.txt");
        string listed = string.Join(',', names);
        if (!File.Exists(index) || File.ReadAllText(index) != listed)
            File.WriteAllText(index, listed);
    }

    static void CompileMissing(Source[] sources, string folder, bool warningsAreErrors)
    {
        Directory.CreateDirectory(folder);
        Source[] missing = [.. sources.Where(source => !File.Exists(AssemblyPath(source, folder)))];
        if (missing.Length == 0)
            return;
        Sdk.UseCompiler();
        Compile(missing, folder, warningsAreErrors);
    }

    // An assembly that is there counts as done, so it appears whole or not at all.
    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Compile(Source[] sources, string folder, bool warningsAreErrors)
    {
        var roslyn = new Roslyn(warningsAreErrors);
        foreach (Source source in sources)
        {
            string path = AssemblyPath(source, folder);
            File.WriteAllBytes(path + ".part", roslyn.Compile(source));
            File.Move(path + ".part", path, overwrite: true);
        }
    }

    static string AssemblyPath(Source source, string folder) => Path.Combine(folder, source.Name + ".dll");
}
