using System.Text.RegularExpressions;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace EpConform.Repro;

/// <summary>Keeps, of a compilation's types and members, those that its first file reaches.</summary>
sealed class Slicer
{
    readonly CSharpCompilation compilation;
    readonly HashSet<SyntaxTree> scenarioFiles;
    readonly HashSet<MemberDeclarationSyntax> kept = [];
    readonly HashSet<string> stringLiterals = [];
    readonly Queue<SyntaxNode> unread = [];

    /// <param name="scenarioFiles">The scenario's own files, which may reach members by reflection.</param>
    /// <param name="keepsCallbacks">Whether an EventSource's OnEventCommand matters even if nothing reads what it records.</param>
    public Slicer(CSharpCompilation compilation, IEnumerable<SyntaxTree> scenarioFiles, bool keepsCallbacks)
    {
        this.compilation = compilation;
        this.scenarioFiles = [.. scenarioFiles];
        unread.Enqueue(compilation.SyntaxTrees[0].GetRoot());
        while (unread.Count > 0)
        {
            while (unread.TryDequeue(out SyntaxNode? node))
                Read(node);
            foreach (TypeDeclarationSyntax type in kept.OfType<TypeDeclarationSyntax>().ToArray())
                type.Members.Where(member => IsImplicitlyUsed(member, type, keepsCallbacks)).ToList().ForEach(Keep);
        }
    }

    /// <summary>The text without its directives and the branches that they leave out.</summary>
    public static SyntaxTree Preprocess(string text, string path, IEnumerable<string> symbols)
    {
        SyntaxNode root = CSharpSyntaxTree.ParseText(text, new CSharpParseOptions(LanguageVersion.Latest, preprocessorSymbols: symbols)).GetRoot();
        IEnumerable<SyntaxTrivia> unwanted = root.DescendantTrivia().Where(trivia => trivia.IsDirective || trivia.IsKind(SyntaxKind.DisabledTextTrivia));
        string plain = root.ReplaceTrivia(unwanted, (_, _) => default).ToFullString();

        // The agent's documentation and its notes for the trimmer say nothing to the reader of a repro.
        return Project.Parse(Regex.Replace(plain, @"^ *(///|\[(UnconditionalSuppressMessage|DynamicDependency)\().*\n", "", RegexOptions.Multiline), path);
    }

    /// <summary>What is left of a file, or null if nothing is.</summary>
    public CompilationUnitSyntax? Slice(SyntaxTree tree)
    {
        CompilationUnitSyntax root = tree.GetCompilationUnitRoot();
        MemberDeclarationSyntax[] all = [.. root.DescendantNodes().OfType<MemberDeclarationSyntax>()
            .Where(member => member is not (BaseNamespaceDeclarationSyntax or EnumMemberDeclarationSyntax))];
        return all.Any(kept.Contains) ? root.RemoveNodes(all.Except(kept), SyntaxRemoveOptions.KeepUnbalancedDirectives) : null;
    }

    void Read(SyntaxNode unit)
    {
        SemanticModel model = Project.ModelOf(compilation, unit.SyntaxTree);
        foreach (SyntaxNode node in unit.DescendantNodes(next => next == unit || next is not MemberDeclarationSyntax || next is GlobalStatementSyntax))
        {
            if (node is LiteralExpressionSyntax { Token.Value: string text } && scenarioFiles.Contains(unit.SyntaxTree))
                stringLiterals.Add(text);
            if (node is not SimpleNameSyntax)
                continue;
            SymbolInfo found = model.GetSymbolInfo(node);
            foreach (ISymbol symbol in found.Symbol == null ? found.CandidateSymbols : [found.Symbol])
            {
                foreach (SyntaxReference place in symbol is INamespaceSymbol ? [] : symbol.OriginalDefinition.DeclaringSyntaxReferences)
                    place.GetSyntax().AncestorsAndSelf().OfType<MemberDeclarationSyntax>().ToList().ForEach(Keep);
            }
        }
    }

    void Keep(MemberDeclarationSyntax member)
    {
        if (member is not (BaseNamespaceDeclarationSyntax or GlobalStatementSyntax) && kept.Add(member))
            unread.Enqueue(member);
    }

    bool IsImplicitlyUsed(MemberDeclarationSyntax member, TypeDeclarationSyntax type, bool keepsCallbacks)
    {
        bool isStatic = member.Modifiers.Any(SyntaxKind.StaticKeyword), isScenarioFile = scenarioFiles.Contains(member.SyntaxTree);
        string[] attributes = [.. member.AttributeLists.SelectMany(list => list.Attributes).Select(attribute => attribute.Name.ToString())];
        return member switch
        {
            MethodDeclarationSyntax { Identifier.Text: "OnEventCommand" } when !isScenarioFile => keepsCallbacks || type.Members.Any(kept.Contains),
            MethodDeclarationSyntax method when isScenarioFile =>
                stringLiterals.Contains(method.Identifier.Text) || attributes.Contains("ModuleInitializer") || !(isStatic || attributes.Contains("Event")),
            MethodDeclarationSyntax method => method.Modifiers.Any(SyntaxKind.OverrideKeyword) || method.Identifier.Text == "Dispose",
            FieldDeclarationSyntax field when field.Modifiers.Any(SyntaxKind.ConstKeyword) => isScenarioFile && type.Parent is TypeDeclarationSyntax,
            FieldDeclarationSyntax field when isScenarioFile => !isStatic || field.Declaration.Variables.Any(variable => stringLiterals.Contains(variable.Identifier.Text)) ||
                field.DescendantNodes().Any(node => node is InvocationExpressionSyntax or BaseObjectCreationExpressionSyntax),
            FieldDeclarationSyntax field => attributes.Length > 0 ||
                (type.ParameterList?.Parameters.Any(parameter => Specializer.Mentions(field, parameter.Identifier.Text)) ?? false),
            PropertyDeclarationSyntax => isScenarioFile && !isStatic,
            BaseTypeDeclarationSyntax nested => isScenarioFile && (stringLiterals.Contains(nested.Identifier.Text) || nested.Identifier.Text is "Keywords" or "Tasks" or "Opcodes"),
            _ => true,
        };
    }
}
