using System.Reflection;
using System.Runtime.CompilerServices;
using System.Text.Json.Nodes;
using System.Text.RegularExpressions;
using EpConform.Compiler;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace EpConform.Repro;

/// <summary>What is removed from the workload's files: from a scenario's nothing, or the members that are not reached, or also the branches.</summary>
enum Cut { Nothing, Members, Branches }

/// <summary>One way to write a finding's project.</summary>
/// <param name="Dropped">Steps, sessions and values of `env` that are left out.</param>
sealed record Recipe(HashSet<JsonNode> Dropped, bool IsOneProcess, Cut Workload);

/// <summary>The files of one exported project, and what the compiler makes of them.</summary>
sealed class Project
{
    public const string ProgramFile = "Program.cs", WorkloadFile = "Workload.cs", SupportFile = "Support.cs";
    const int MaxPruningPasses = 8;

    public static readonly string[] Packages = ["Microsoft.Diagnostics.NETCore.Client", "Microsoft.Diagnostics.Tracing.TraceEvent"];

    const string ImplicitUsings =
        "global using System; global using System.Collections.Generic; global using System.IO; global using System.Linq; " +
        "global using System.Net.Http; global using System.Threading; global using System.Threading.Tasks;";

    static readonly CSharpParseOptions parsing = new(LanguageVersion.Latest, preprocessorSymbols: ["NET", "NETCOREAPP", "DEBUG", "RELEASE", "TRACE"]);
    static readonly Dictionary<bool, MetadataReference[]> references = [];
    static readonly ConditionalWeakTable<Compilation, Dictionary<SyntaxTree, SemanticModel>> models = [];

    static readonly string[] supportTexts = [.. Assembly.GetExecutingAssembly().GetManifestResourceNames().OrderDescending()
        .Select(name => new StreamReader(Assembly.GetExecutingAssembly().GetManifestResourceStream(name)!).ReadToEnd())];

    bool isNewest;

    public Project(Finding finding, CSharpCompilation agent, Recipe recipe)
    {
        var names = new Names();
        var sources = new Sources(agent, Path.GetDirectoryName(finding.Case.Text("file"))!, names);
        var writer = new ProgramWriter(finding, recipe.Dropped, recipe.IsOneProcess, names, sources);
        if (recipe.IsOneProcess && !writer.CanBeOneProcess())
            throw new CannotExportException("it needs two processes");
        SyntaxTree program = Parse(writer.Write(), ProgramFile);
        SyntaxTree[] support = [.. supportTexts.Select(text => Slicer.Preprocess(text, SupportFile, writer.Features))], scenario = [.. sources.ScenarioTrees], workload = [.. sources.AgentTrees];
        bool hasArguments = finding.Sessions.Any(session => session.Items("providers").Any(provider => provider.Text("name")!.StartsWith("EpConform-") && provider.Text("arguments") != null));
        Slice(program, support, scenario, workload, hasArguments, recipe.Workload);
        for (int pass = 0; recipe.Workload == Cut.Branches && pass < MaxPruningPasses && Prune() is [_, ..] trees; pass++)
            Slice(trees[0], [.. trees.Where(tree => tree.FilePath == SupportFile)], [.. trees.Where(IsScenarioFile)], [.. trees.Where(tree => tree.FilePath == WorkloadFile)], hasArguments, Cut.Members);
        UsesLibraries = writer.Features.Contains("LIBRARIES");
        NeedsUserEvents = writer.Features.Contains("USER_EVENTS");
        Emit();
        UsesPackages = Files.Values.Any(text => text.Contains("Microsoft.Diagnostics."));
        Settings = new() { ["System.Runtime.TieredCompilation"] = "false", ["System.Globalization.Invariant"] = "true" };
        if (UsesLibraries)
            (Settings["System.Globalization.PredefinedCulturesOnly"], Settings["Microsoft.NETCore.DotNetHostPolicy.SetAppPaths"]) = ("false", "true");
        if (finding.Environment.Any(variable => variable.Key == "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT"))
            Settings.Remove("System.Globalization.Invariant");
    }

    /// <summary>The C# files by name, in the order in which they are best read.</summary>
    public Dictionary<string, string> Files { get; } = [];

    public byte[] Image { get; private set; } = [];

    /// <summary>Whether it loads the small assemblies that lie beside the agent.</summary>
    public bool UsesLibraries { get; }

    public bool UsesPackages { get; }

    public bool NeedsUserEvents { get; }

    /// <summary>The properties of its runtimeconfig.json, which are those of the agent.</summary>
    public Dictionary<string, string> Settings { get; }

    public int Major => LibrariesOf(isNewest).Major;

    static Libraries LibrariesOf(bool isNewest) => isNewest ? Sdk.Newest(withAspNetCore: false) : Sdk.Oldest(withAspNetCore: false);

    public static SyntaxTree Parse(string text, string path) => CSharpSyntaxTree.ParseText(text.ReplaceLineEndings("\n"), parsing, path);

    public static CSharpCompilation Compile(IEnumerable<SyntaxTree> trees, bool isNewest)
    {
        if (!references.ContainsKey(isNewest))
        {
            IEnumerable<string> packages = Directory.GetFiles(AppContext.BaseDirectory, "Microsoft.Diagnostics.*.dll");
            references[isNewest] = [.. Directory.GetFiles(LibrariesOf(isNewest).Folder, "*.dll").Concat(packages).Select(path => MetadataReference.CreateFromFile(path))];
        }
        return CSharpCompilation.Create("repro", [.. trees, Parse(ImplicitUsings, "")], references[isNewest], new CSharpCompilationOptions(
            OutputKind.ConsoleApplication, optimizationLevel: OptimizationLevel.Release, allowUnsafe: true, concurrentBuild: false, nullableContextOptions: NullableContextOptions.Annotations));
    }

    public static SemanticModel ModelOf(Compilation compilation, SyntaxTree tree)
    {
        Dictionary<SyntaxTree, SemanticModel> known = models.GetOrCreateValue(compilation);
        return known.TryGetValue(tree, out SemanticModel? model) ? model : known[tree] = compilation.GetSemanticModel(tree);
    }

    static bool IsScenarioFile(SyntaxTree tree) => tree.FilePath is not (ProgramFile or SupportFile or WorkloadFile);

    void Slice(SyntaxTree program, SyntaxTree[] support, SyntaxTree[] scenario, SyntaxTree[] workload, bool keepsCallbacks, Cut cut)
    {
        var slicer = new Slicer(Compile([program, .. support, .. scenario, .. workload], isNewest: false), scenario, keepsCallbacks);
        Files.Clear();
        Files[ProgramFile] = program.ToString();

        // The comment at the top of a file is about all that the file had.
        foreach (SyntaxTree file in scenario)
            Files[file.FilePath] = cut == Cut.Nothing ? file.ToString() : Tidy(Regex.Replace(slicer.Slice(file)!.ToFullString(), @"\A(//.*\n)+(?=using|\n)", ""));
        if (Merge([.. workload.Select(slicer.Slice).OfType<CompilationUnitSyntax>()], $"namespace {Sources.AgentNamespace};") is string merged)
            Files[WorkloadFile] = merged;
        if (Merge([.. support.Select(slicer.Slice).OfType<CompilationUnitSyntax>()], "") is string used)
            Files[SupportFile] = used;
    }

    // The files after one pass of the pruner, or none if it changes nothing.
    SyntaxTree[] Prune()
    {
        SyntaxTree[] trees = [.. Files.Select(file => Parse(file.Value, file.Key))];
        var pruner = new Pruner(Compile(trees, isNewest: true));
        string[] texts = [.. trees.Select(tree => (tree.FilePath == SupportFile ? tree.GetRoot() : pruner.Visit(tree.GetRoot())).ToFullString())];
        return texts.SequenceEqual(Files.Values) ? [] : [.. texts.Zip(Files.Keys, Parse)];
    }

    // The members of several files go into one, and a base class of which nothing is left is skipped.
    static string? Merge(CompilationUnitSyntax[] files, string namespaceLine)
    {
        if (files.Length == 0)
            return null;
        string members = string.Join('\n', files.SelectMany(file => file.Members).SelectMany(member => member is BaseNamespaceDeclarationSyntax space ? space.Members : [member]).Select(member => member.ToFullString()));
        if (Regex.Match(members, @"abstract class (\w+) : (\w+)\s*\{\s*\}") is { Success: true } empty)
            members = members.Replace(empty.Value, "").Replace($": {empty.Groups[1]}", $": {empty.Groups[2]}");
        string usings = string.Join('\n', files.SelectMany(file => file.Usings).Where(line => line.Alias == null).Select(line => line.ToString()).Distinct().OrderBy(line => (!line.Contains(" System"), line.TrimEnd(';'))));

        // One of the files may bring System.Diagnostics, which has a ThreadState too.
        if (usings.Contains("using System.Diagnostics;"))
            usings += "\nusing ThreadState = System.Threading.ThreadState;";
        return Tidy($"{usings}\n\n{namespaceLine}\n\n{members}");
    }

    // Blank lines that the slicer has left, outside of literals.
    static string Tidy(string text)
    {
        SyntaxNode root = Parse(text, "").GetRoot();
        return Regex.Replace(text, @"(?<=\A|\n\n|\{\n)\n+", blank => root.FindToken(blank.Index).Span.Contains(blank.Index) ? blank.Value : "");
    }

    // As for a scenario's own code, newer libraries are a last resort: one build should run everywhere, with the overloads of .NET 6.
    void Emit()
    {
        static bool IsError(Diagnostic found) => found.Severity == DiagnosticSeverity.Error && !IsAboutUsing(found);
        static bool IsAboutUsing(Diagnostic found) => found.Id == "CS8019" || (found.Id == "CS0246" && found.Location.SourceTree!.GetRoot().FindNode(found.Location.SourceSpan).FirstAncestorOrSelf<UsingDirectiveSyntax>() != null);
        CSharpCompilation Current() => Compile(Files.Select(file => Parse(file.Value, file.Key)), isNewest);
        Diagnostic[] all = [.. Current().GetDiagnostics()];
        if (all.Any(IsError) && Current().SyntaxTrees.SkipLast(1).Any(IsScenarioFile))
        {
            isNewest = true;
            all = [.. Current().GetDiagnostics()];
        }
        if (all.FirstOrDefault(IsError) is Diagnostic error)
            throw new CannotExportException($"its translation does not compile: {error.GetMessage()}, in: {error.Location.SourceTree?.GetText().Lines[error.Location.GetLineSpan().StartLinePosition.Line].ToString().Trim()}");
        foreach (IGrouping<SyntaxTree, Diagnostic> file in all.Where(IsAboutUsing).GroupBy(found => found.Location.SourceTree!).Where(file => file.Key.FilePath != ""))
        {
            SyntaxNode root = file.Key.GetRoot();
            IEnumerable<SyntaxNode> unused = file.Select(found => root.FindNode(found.Location.SourceSpan).FirstAncestorOrSelf<UsingDirectiveSyntax>()!).Distinct();
            Files[file.Key.FilePath] = Tidy(root.RemoveNodes(unused, SyntaxRemoveOptions.KeepLeadingTrivia)!.ToFullString());
        }
        using var image = new MemoryStream();
        if (Current().Emit(image) is { Success: false } failed)
            throw new CannotExportException($"its translation does not compile: {failed.Diagnostics.First(found => found.Severity == DiagnosticSeverity.Error).GetMessage()}");
        Image = image.ToArray();
    }
}
