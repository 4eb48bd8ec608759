using System.Buffers.Binary;
using System.Collections.Immutable;
using System.Reflection.Metadata;
using System.Reflection.Metadata.Ecma335;
using System.Reflection.PortableExecutable;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Emit;
using Microsoft.CodeAnalysis.Text;

namespace EpConform.Compiler;

/// <summary>Compiles files as `dotnet new console` would, into assemblies that every runtime from .NET 6 loads.</summary>
sealed class Roslyn(bool warningsAreErrors)
{
    const int MaxErrors = 10;

    const string ImplicitUsings = """
        global using System;
        global using System.Collections.Generic;
        global using System.IO;
        global using System.Linq;
        global using System.Net.Http;
        global using System.Threading;
        global using System.Threading.Tasks;
        """;

    const string WebUsings = """
        global using System.Net.Http.Json;
        global using Microsoft.AspNetCore.Builder;
        global using Microsoft.AspNetCore.Hosting;
        global using Microsoft.AspNetCore.Http;
        global using Microsoft.AspNetCore.Routing;
        global using Microsoft.Extensions.Configuration;
        global using Microsoft.Extensions.DependencyInjection;
        global using Microsoft.Extensions.Hosting;
        global using Microsoft.Extensions.Logging;
        """;

    readonly Dictionary<Libraries, MetadataReference[]> references = [];

    /// <summary>Newer libraries are a last resort: with them, the compiler picks overloads that old runtimes lack.</summary>
    public byte[] Compile(Source source)
    {
        Libraries oldest = Sdk.Oldest(source.UsesAspNetCore);
        if (TryCompile(source, oldest, out _) is byte[] portable)
            return portable;
        byte[] image = TryCompile(source, Sdk.Newest(source.UsesAspNetCore), out Diagnostic[] errors) ??
            throw new CompileException(string.Join('\n', errors.Take(MaxErrors).Select(error => Describe(source, error))));
        LowerReferences(image, (ushort)oldest.Major);
        return image;
    }

    byte[]? TryCompile(Source source, Libraries libraries, out Diagnostic[] errors)
    {
        var parsing = new CSharpParseOptions(LanguageVersion.Latest, preprocessorSymbols: Symbols(libraries.Major));
        SyntaxTree tree = CSharpSyntaxTree.ParseText(
            SourceText.From(source.Bytes, source.Bytes.Length), parsing, Path.GetFileName(source.Path));
        SyntaxTree usings = CSharpSyntaxTree.ParseText(
            ImplicitUsings + (source.UsesAspNetCore ? WebUsings : ""), parsing, "usings", System.Text.Encoding.UTF8);
        bool isProgram = tree.GetCompilationUnitRoot().Members.Any(member => member is GlobalStatementSyntax);
        var options = new CSharpCompilationOptions(
            isProgram ? OutputKind.ConsoleApplication : OutputKind.DynamicallyLinkedLibrary,
            optimizationLevel: OptimizationLevel.Release, allowUnsafe: true, deterministic: true,
            nullableContextOptions: NullableContextOptions.Enable,
            generalDiagnosticOption: warningsAreErrors ? ReportDiagnostic.Error : ReportDiagnostic.Default);

        using var image = new MemoryStream();
        EmitResult result = CSharpCompilation.Create(source.Name, [tree, usings], References(libraries), options)
            .Emit(image, options: new EmitOptions(debugInformationFormat: DebugInformationFormat.Embedded));
        errors = [.. result.Diagnostics.Where(found => found.Severity == DiagnosticSeverity.Error)];
        return result.Success ? image.ToArray() : null;
    }

    // Without DEBUG, calls of Debug.Assert are left out.
    static string[] Symbols(int major) =>
        ["NET", "NETCOREAPP", "DEBUG", "RELEASE", "TRACE", .. Enumerable.Range(5, major - 4).Select(from => $"NET{from}_0_OR_GREATER")];

    MetadataReference[] References(Libraries libraries)
    {
        if (!references.TryGetValue(libraries, out MetadataReference[]? found))
        {
            string[] folders = libraries.AspNetCoreFolder is string web ? [libraries.Folder, web] : [libraries.Folder];
            found = [.. folders.SelectMany(folder => Directory.GetFiles(folder, "*.dll").Order()).Select(path => MetadataReference.CreateFromFile(path))];
            references[libraries] = found;
        }
        return found;
    }

    static string Describe(Source source, Diagnostic error)
    {
        LinePosition start = error.Location.GetLineSpan().StartLinePosition;
        return $"{source.Path}:{start.Line + 1}:{start.Character + 1}: {error.Id}: {error.GetMessage()}";
    }

    // A runtime refuses a reference to a later version of a library than its own, even if it has all
    // that is used. Each row of the AssemblyRef table starts with the major version (ECMA-335, II.22.5).
    static void LowerReferences(byte[] image, ushort major)
    {
        using var file = new PEReader(ImmutableArray.Create(image));
        MetadataReader metadata = file.GetMetadataReader();
        int table = file.PEHeaders.MetadataStartOffset + metadata.GetTableMetadataOffset(TableIndex.AssemblyRef);
        for (int row = 0; row < metadata.AssemblyReferences.Count; row++)
        {
            Span<byte> version = image.AsSpan(table + (row * metadata.GetTableRowSize(TableIndex.AssemblyRef)));
            BinaryPrimitives.WriteUInt16LittleEndian(version, Math.Min(major, BinaryPrimitives.ReadUInt16LittleEndian(version)));
        }
    }
}
