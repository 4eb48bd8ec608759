using System.Text.Json.Nodes;
using System.Text.RegularExpressions;
using EpConform.Agent;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace EpConform.Repro;

/// <summary>A step as C#: what it does, and then an expression for each key of its reply that was asked for.</summary>
sealed record Work(List<string> Statements, List<string> Values);

/// <summary>The agent's source and a scenario's C# files, from which one program takes its workload.</summary>
sealed class Sources(CSharpCompilation agent, string scenarioFolder, Names names)
{
    public const string AgentNamespace = "EpConform.Agent";

    // Of the generated program, and then of each file that is added.
    readonly HashSet<string> typeNames = ["Program", "Session", "RawSession", "Target", "Ipc", "Tracing", "Payload", "UserEventsSession"];
    readonly Dictionary<string, CSharpCompilation> files = [];
    readonly HashSet<SyntaxNode> exposed = [];

    public bool UsesAgent { get; set; }

    public static CSharpCompilation LoadAgent(string folder) =>
        Project.Compile(Directory.GetFiles(folder, "*.cs").Order().Select(path => Slicer.Preprocess(File.ReadAllText(path), Path.GetFileName(path), [])), isNewest: false);

    public SemanticModel AgentModel(SyntaxNode node) => Project.ModelOf(agent, node.SyntaxTree);

    public string NameOf(INamedTypeSymbol type) => typeNames.Contains(type.Name) ? type.ToDisplayString() : type.ToDisplayString().Replace(AgentNamespace + ".", "");

    /// <summary>Notes that the program uses a member from outside its type.</summary>
    public void Expose(ISymbol member)
    {
        for (ISymbol? symbol = member; symbol?.ContainingType != null; symbol = symbol.ContainingType)
        {
            if (symbol.DeclaredAccessibility is Accessibility.Private or Accessibility.Protected && !symbol.DeclaringSyntaxReferences.IsEmpty)
                exposed.Add(symbol.DeclaringSyntaxReferences[0].GetSyntax().FirstAncestorOrSelf<MemberDeclarationSyntax>()!);
        }
    }

    public IEnumerable<SyntaxTree> AgentTrees => UsesAgent ? agent.SyntaxTrees.SkipLast(1).Select(WithExposed) : [];

    public IEnumerable<SyntaxTree> ScenarioTrees => files.Values.Select(file => WithExposed(file.SyntaxTrees[0]));

    SyntaxTree WithExposed(SyntaxTree tree) => Project.Parse(tree.GetRoot().ReplaceNodes(
        exposed.Where(node => node.SyntaxTree == tree).Cast<MemberDeclarationSyntax>(), (_, member) =>
        {
            SyntaxToken[] others = [.. member.Modifiers.Where(word => word.Kind() is not (SyntaxKind.PrivateKeyword or SyntaxKind.ProtectedKeyword))];
            SyntaxToken first = member.AttributeLists.LastOrDefault()?.GetLastToken().GetNextToken() ?? member.GetFirstToken();
            SyntaxToken access = SyntaxFactory.Token(first.LeadingTrivia, SyntaxKind.InternalKeyword, [SyntaxFactory.Space]);
            return member.ReplaceToken(first, first.WithLeadingTrivia()).WithModifiers([access, .. others.Select(word => word.WithLeadingTrivia())]);
        }).ToFullString(), tree.FilePath);

    /// <summary>The call that the agent makes at its start if a variable is set, or null if it makes none.</summary>
    public string? SetUpFor(string variable)
    {
        InvocationExpressionSyntax? call = agent.SyntaxTrees.SelectMany(tree => tree.GetRoot().DescendantNodes().OfType<IfStatementSyntax>())
            .Where(test => test.Else == null && test.Condition.ToString() == $"IsSet({CSharpText.Literal(variable)})")
            .SelectMany(test => test.Statement.DescendantNodes().OfType<InvocationExpressionSyntax>()).FirstOrDefault();
        if (call == null || AgentModel(call).GetSymbolInfo(call).Symbol is not IMethodSymbol method)
            return null;
        UsesAgent = true;
        Expose(method);
        return $"{NameOf(method.ContainingType)}.{method.Name}();";
    }

    public Work Verb(string verb, (string Key, JsonNode Value)[] arguments, string[] keys)
    {
        UsesAgent = true;
        ExpressionSyntax handler = agent.SyntaxTrees.SelectMany(tree => tree.GetRoot().DescendantNodes().OfType<ImplicitObjectCreationExpressionSyntax>())
            .Select(entry => entry.ArgumentList.Arguments)
            .FirstOrDefault(entry => entry is [{ Expression: LiteralExpressionSyntax name }, _, _] && name.Token.ValueText == verb).LastOrDefault()?.Expression
            ?? throw new CannotExportException($"the .NET agent has no verb '{verb}'");
        if (arguments.Any(argument => argument.Value.ToString().Replace("$${", "").Contains("${")))
            throw new CannotExportException($"an argument of '{verb}' is known only in a run");
        string line = verb + string.Concat(arguments.Select(argument => $" {argument.Key}={Quote(argument.Value.ToString().Replace("$${", "${"))}"));
        (List<StatementSyntax> statements, ExpressionSyntax reply) = new Specializer(this, names, new Request(line)).Run(handler);

        Dictionary<string, ExpressionSyntax> all = ReplyValues(reply);
        List<ExpressionSyntax> values = [.. keys.Select(key => all.GetValueOrDefault(key) ?? throw new CannotExportException($"the reply to '{verb}' has no '{key}'"))];
        // A verb such as `jit` does its work in the reply.
        if (statements.Count == 0 && keys.Length == 0 && all.Count == 1)
            statements.AddRange(all.Values.OfType<InvocationExpressionSyntax>().Select(SyntaxFactory.ExpressionStatement));
        DropUnusedLocals(statements, values);
        List<string> texts = [.. statements.Select(Format)];
        if (statements.Any(statement => Specializer.Mentions(statement, "request")))
        {
            string request = names.Unique("keys");
            texts = [$"var {request} = new Request({CSharpText.Literal(line)});", .. texts.Select(text => Regex.Replace(text, @"(?<=\()request\b", request))];
        }
        return new Work(texts, [.. values.Select(Format)]);
    }

    static string Format(SyntaxNode node) => node.WithoutTrivia().NormalizeWhitespace(eol: "\n").ToFullString();

    static string Quote(string value) => $"\"{Regex.Replace(value, @"[""\\\p{C}]", letter => $"\\u{(int)letter.Value[0]:x4}")}\"";

    static Dictionary<string, ExpressionSyntax> ReplyValues(ExpressionSyntax reply) => reply switch
    {
        // A key that the reply has only where a value is known.
        ConditionalExpressionSyntax { Condition: IsPatternExpressionSyntax { Pattern: DeclarationPatternSyntax known } test } choice =>
            ReplyValues(choice.WhenTrue).ToDictionary(entry => entry.Key, entry => entry.Value.ToString() == known.Designation.ToString() ? test.Expression : entry.Value),
        ConditionalExpressionSyntax choice => ReplyValues(choice.WhenFalse),
        InvocationExpressionSyntax { Expression: MemberAccessExpressionSyntax with, ArgumentList.Arguments: [{ Expression: LiteralExpressionSyntax key }, var value] } =>
            new(ReplyValues(with.Expression)) { [key.Token.ValueText] = value.Expression },
        _ => [],
    };

    static void DropUnusedLocals(List<StatementSyntax> statements, List<ExpressionSyntax> values)
    {
        for (int i = statements.Count - 1; i >= 0; i--)
        {
            if (statements[i] is not LocalDeclarationStatementSyntax { Declaration.Variables: [var local] } ||
                statements.Concat<SyntaxNode>(values).Any(node => Specializer.Mentions(node, local.Identifier.Text)))
                continue;
            statements.RemoveAt(i);

            // This call is also made for its GCs.
            if (local.Initializer?.Value is InvocationExpressionSyntax call && call.Expression.ToString() == "GC.GetTotalMemory")
                statements.Insert(i, SyntaxFactory.ExpressionStatement(call));
        }
    }

    /// <summary>A `code` step. `text` gives the C# for a scenario's text.</summary>
    public Work Call(JsonNode step, string[] keys, Func<string, string> text)
    {
        string file = step.Text("file") ?? (step as JsonValue)?.ToString() ?? throw new CannotExportException("it runs a built assembly, whose source is not at hand");
        IMethodSymbol method = FindMethod(Load(file), step.Text("method"));
        Expose(method);
        string[] given = [.. step.Items("args").Select(argument => argument.ToString())];
        IEnumerable<string> arguments = method.Parameters is [{ Type: IArrayTypeSymbol }]
            ? [$"[{string.Join(", ", given.Select(text))}]"]
            : method.Parameters.Zip(given, (parameter, value) => Argument(parameter.Type, value, text));
        string call = $"{method.ContainingType.ToDisplayString()}.{method.Name}({string.Join(", ", arguments)})";
        ITypeSymbol type = method.ReturnType;
        while (Method(type, "GetAwaiter") is IMethodSymbol awaiter && Method(awaiter.ReturnType, "GetResult") is IMethodSymbol result)
            (call, type) = (call + ".GetAwaiter().GetResult()", result.ReturnType);

        if (step.Text("mode") == "background")
            return new Work([$"new Thread(() => {call}) {{ IsBackground = true }}.Start();"], []);
        if (step.Text("mode") == "last" && type.SpecialType == SpecialType.System_Int32)
            return new Work([$"Environment.ExitCode = {call};"], []);
        if (keys.Length == 0 || type.SpecialType == SpecialType.System_Void)
            return new Work([call + ";"], [.. keys.Select(_ => "null")]);
        if (keys is ["result"] && type.SpecialType != SpecialType.System_Object)
            return new Work([], [call]);
        string name = names.Unique("returned");
        return new Work([$"object? {name} = {call};"],
            [.. keys.Select(key => $"Property({name}, {CSharpText.Literal(key)})" + (key == "result" ? $" ?? {name}" : ""))]);
    }

    static IMethodSymbol? Method(ITypeSymbol type, string name) => type.GetMembers(name).OfType<IMethodSymbol>().FirstOrDefault();

    static string Argument(ITypeSymbol type, string value, Func<string, string> text)
    {
        if (type.SpecialType == SpecialType.System_String)
            return text(value);
        if (type.TypeKind == TypeKind.Enum)
            return type.GetMembers(value).IsEmpty ? $"Enum.Parse<{type}>({text(value)})" : $"{type.ToString()!.Replace("System.Diagnostics.Tracing.", "")}.{value}";
        if (type.SpecialType == SpecialType.System_Boolean && bool.TryParse(value, out bool flag))
            return flag ? "true" : "false";
        return int.TryParse(value, out int number) && type.SpecialType != SpecialType.System_Char
            ? number.ToString()
            : $"({type})Convert.ChangeType({text(value)}, typeof({type}), System.Globalization.CultureInfo.InvariantCulture)";
    }

    static IMethodSymbol FindMethod(CSharpCompilation file, string? wanted) =>
        file.GetSymbolsWithName((wanted ?? "Main").Split('.')[^1], SymbolFilter.Member).OfType<IMethodSymbol>()
            .FirstOrDefault(method => method.IsStatic && $".{method.ContainingType}.{method.Name}".EndsWith("." + (wanted ?? "Main"), StringComparison.Ordinal))
        ?? throw new CannotExportException($"{file.SyntaxTrees[0].FilePath} has no static method {wanted ?? "Main"}");

    // Each file was an assembly of its own, so it may have top-level statements, or the names of another's types.
    CSharpCompilation Load(string file)
    {
        string path = Path.GetFullPath(file, scenarioFolder);
        if (files.TryGetValue(path, out CSharpCompilation? known))
            return known;
        string stem = names.Unique(Path.GetFileNameWithoutExtension(path) + " code");
        stem = char.ToUpperInvariant(stem[0]) + stem[1..];
        CompilationUnitSyntax root = Project.Parse(File.ReadAllText(path), "").GetCompilationUnitRoot();
        GlobalStatementSyntax[] statements = [.. root.Members.OfType<GlobalStatementSyntax>()];
        string head = string.Concat(root.Externs.Concat<SyntaxNode>(root.Usings).Concat(root.AttributeLists).Select(node => node.ToFullString()));
        string rest = string.Concat(root.Members.Except(statements).Select(member => member.ToFullString())) + root.EndOfFileToken.ToFullString();
        string[] declared = [.. root.Members.OfType<BaseTypeDeclarationSyntax>().Select(type => type.Identifier.Text).Distinct()];
        if (declared.Count(typeNames.Add) < declared.Length)
            head += $"\nnamespace {stem}File;\n";
        SyntaxTree tree = Project.Parse(head + WrapInMain(stem, statements) + rest, stem + ".cs");
        if (root.Usings.Any(line => line.ToString().Contains("Microsoft.AspNetCore")))
            throw new CannotExportException("its code needs ASP.NET Core, and a project has only the runtime's own libraries");
        return files[path] = Project.Compile([tree], isNewest: true);
    }

    static string WrapInMain(string type, GlobalStatementSyntax[] statements)
    {
        if (statements.Length == 0)
            return "";
        SyntaxNode[] own = [.. statements.SelectMany(statement => statement.DescendantNodes(node => node is not (AnonymousFunctionExpressionSyntax or LocalFunctionStatementSyntax)))];
        bool returnsStatus = own.Any(node => node is ReturnStatementSyntax { Expression: not null });
        bool awaits = own.Any(node => node.ChildTokens().Any(token => token.IsKind(SyntaxKind.AwaitKeyword)));
        string result = awaits ? (returnsStatus ? "async Task<int>" : "async Task") : returnsStatus ? "int" : "void";

        // Indenting would change a literal that has several lines.
        string body = string.Concat(statements.Select(statement => statement.ToFullString())).Trim('\n');
        if (!statements.SelectMany(statement => statement.DescendantTokens()).Any(token => token.Text.Contains('\n')))
            body = ProgramWriter.Indent(ProgramWriter.Indent(body));
        return $"\nstatic class {type}\n{{\n    public static {result} Main(string[] args)\n    {{\n{body}\n    }}\n}}\n";
    }
}
