using System.Reflection;
using System.Text.Json.Nodes;
using System.Text.RegularExpressions;
using System.Xml.Linq;

namespace EpConform.Repro;

/// <summary>repro.csproj, and the runtimeconfig.json that a build of it would have.</summary>
static class ProjectFile
{
    public const string Name = "repro.csproj";

    /// <summary>All of a project's files. `agent` is the folder of the agent's source.</summary>
    public static Dictionary<string, string> AllFiles(Project project, string agent)
    {
        Dictionary<string, string> files = new(project.Files);
        XElement libraries = project.UsesLibraries ? XElement.Load(Path.Combine(agent, "libraries", "libraries.targets")) : new("Project");
        XElement[] packages = [.. Assembly.GetExecutingAssembly().GetCustomAttributes<AssemblyMetadataAttribute>()
            .Where(package => project.UsesPackages && Project.Packages.Contains(package.Key))
            .Select(package => new XElement("PackageReference", new XAttribute("Include", package.Key), new XAttribute("Version", package.Value!)))];
        var root = new XElement("Project", new XAttribute("Sdk", "Microsoft.NET.Sdk"),
            new XElement("PropertyGroup",
                new XElement("OutputType", "Exe"),
                new XComment($" One build runs on every runtime from .NET {project.Major} on. "),
                new XElement("TargetFramework", $"net{project.Major}.0"),
                new XElement("RollForward", "LatestMajor"),
                new XElement("LangVersion", "latest"),
                new XElement("ImplicitUsings", "enable"),
                new XElement("Nullable", "annotations"),
                new XElement("Optimize", "true"),
                project.Files.Values.Any(text => text.Contains("unsafe")) ? new XElement("AllowUnsafeBlocks", "true") : null,
                new XElement("UseAppHost", "false"),
                new XElement("DisableTransitiveFrameworkReferenceDownloads", "true"),
                new XElement("SuppressTfmSupportBuildWarnings", "true"),
                new XElement("NoWarn", "CS0618;CS7022;NETSDK1138")),
            new XElement("ItemGroup", packages, project.Settings.Select(setting =>
                new XElement("RuntimeHostConfigurationOption", new XAttribute("Include", Escape(setting.Key)), new XAttribute("Value", Escape(setting.Value))))));
        if (project.UsesLibraries)
            AddLibraries(root, libraries, files, agent);
        files[Name] = root + "\n";
        return files;
    }

    // They are built as the agent builds them, from the same source. Only the listed one is among the program's own assemblies.
    static void AddLibraries(XElement root, XElement libraries, Dictionary<string, string> files, string agent)
    {
        string used = string.Concat(files.Values);
        libraries.Descendants("None").Concat(libraries.Descendants("RuntimeHostConfigurationOption")).Remove();
        libraries.DescendantNodes().OfType<XComment>().Remove();
        libraries.Elements("ItemGroup").Elements("Library").Where(library => library.Attribute("Include")!.Value is var path &&
            (path.StartsWith("listed/") || (!used.Contains(Path.GetFileName(path).Split('.')[1]) && !path.Contains("Dependency")))).Remove();
        foreach (string source in libraries.Descendants("Library").Attributes("Source").Select(name => name.Value))
            files[$"libraries/{source}"] = Regex.Replace(File.ReadAllText(Path.Combine(agent, "libraries", source)), @"\A//.*\n", "");
        libraries.Elements("Target").Attributes().Where(attribute => attribute.Name == "Inputs").ToList().ForEach(inputs => inputs.Value = "libraries/%(Library.Source)");
        libraries.Element("ItemGroup")!.AddFirst(new XElement("Compile", new XAttribute("Remove", "libraries/**")));
        root.Element("PropertyGroup")!.Add(used.Contains("EpConform.Listed") ? new XElement("GenerateDependencyFile", "false") : null);
        root.Add(libraries.Elements());
    }

    // MSBuild gives these characters a meaning.
    static string Escape(string text) => Regex.Replace(text, @"[%$@;'*?\x00-\x1f]", letter => $"%{(int)letter.Value[0]:X2}");

    public static string RuntimeConfig(Project project) => new JsonObject
    {
        ["runtimeOptions"] = new JsonObject
        {
            ["rollForward"] = "LatestMajor",
            ["framework"] = new JsonObject { ["name"] = "Microsoft.NETCore.App", ["version"] = $"{project.Major}.0.0" },
            ["configProperties"] = new JsonObject(project.Settings.Select(setting => KeyValuePair.Create(setting.Key, (JsonNode?)setting.Value))),
        },
    }.ToJsonString();
}
