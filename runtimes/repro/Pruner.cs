using EpConform.Agent;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace EpConform.Repro;

/// <summary>
/// Removes the branches that one program never takes. A workload often serves several cases and chooses by an argument,
/// which here always has one value. One pass may leave more for the next.
/// </summary>
sealed class Pruner : CSharpSyntaxRewriter
{
    static readonly object unknown = new();

    /// <summary>The value of a parameter that gets one of a few.</summary>
    sealed record Several(object?[] Values);

    readonly CSharpCompilation compilation;
    readonly ILookup<ISymbol?, SyntaxNode> uses;
    readonly HashSet<string> stringLiterals;
    readonly Dictionary<ISymbol, object?> values = new(SymbolEqualityComparer.Default);

    public Pruner(CSharpCompilation compilation)
    {
        this.compilation = compilation;
        SyntaxNode[] all = [.. compilation.SyntaxTrees.Where(tree => tree.FilePath != Project.SupportFile).SelectMany(tree => tree.GetRoot().DescendantNodes())];
        uses = all.Where(node => node is SimpleNameSyntax or BaseObjectCreationExpressionSyntax or ConstructorInitializerSyntax)
            .ToLookup(node => SymbolOf(node)?.OriginalDefinition, SymbolEqualityComparer.Default);
        stringLiterals = [.. all.OfType<LiteralExpressionSyntax>().Select(literal => literal.Token.ValueText)];
    }

    SemanticModel Model(SyntaxNode node) => Project.ModelOf(compilation, node.SyntaxTree);

    ISymbol? SymbolOf(SyntaxNode node) => Model(node).GetSymbolInfo(node).Symbol;

    static SyntaxNode Whole(SyntaxNode name) => name.Parent is MemberAccessExpressionSyntax access && access.Name == name ? access : name;

    static bool IsWrite(SyntaxNode use) => Whole(use).Parent switch
    {
        AssignmentExpressionSyntax assignment => assignment.Left == Whole(use),
        ArgumentSyntax argument => !argument.RefKindKeyword.IsKind(SyntaxKind.None) || argument.Parent is TupleExpressionSyntax,
        PrefixUnaryExpressionSyntax prefix => !prefix.IsKind(SyntaxKind.LogicalNotExpression),
        var parent => parent is PostfixUnaryExpressionSyntax or RefExpressionSyntax,
    };

    // Null unless every call is in sight, with all its arguments in order.
    ArgumentListSyntax[]? CallsOf(ISymbol? symbol)
    {
        if (symbol is not IMethodSymbol { MethodKind: MethodKind.Ordinary or MethodKind.Constructor, IsExtern: false, IsExtensionMethod: false, IsOverride: false } method ||
            method.DeclaringSyntaxReferences is not [var place] || place.GetSyntax() is not BaseMethodDeclarationSyntax || place.SyntaxTree.FilePath == Project.SupportFile ||
            !(method.IsStatic || method.MethodKind == MethodKind.Constructor) || method.ContainingType.Name == nameof(Request) || stringLiterals.Contains(method.Name))
            return null;
        ArgumentListSyntax?[] calls = [.. uses[method.OriginalDefinition].Select(use => (use as BaseObjectCreationExpressionSyntax)?.ArgumentList ?? (Whole(use).Parent as InvocationExpressionSyntax)?.ArgumentList)];
        return calls.Length > 0 && !method.Parameters.Any(parameter => parameter.IsParams) &&
            calls.All(call => call?.Arguments.Count == method.Parameters.Length && call.Arguments.All(argument => argument.NameColon == null)) ? [.. calls.OfType<ArgumentListSyntax>()] : null;
    }

    object? ValueOf(ISymbol? symbol)
    {
        if (symbol is not (IParameterSymbol or ILocalSymbol or IFieldSymbol or IPropertySymbol) || symbol.DeclaringSyntaxReferences.IsEmpty)
            return unknown;
        if (!values.TryAdd(symbol, unknown))
            return values[symbol];
        SyntaxNode[] writes = [.. uses[symbol].Where(IsWrite)];
        ExpressionSyntax? initial = symbol.DeclaringSyntaxReferences[0].GetSyntax().ChildNodes().OfType<EqualsValueClauseSyntax>().FirstOrDefault()?.Value;
        bool isSetting = symbol.IsStatic && ((symbol as IFieldSymbol)?.Type ?? (symbol as IPropertySymbol)?.Type)?.SpecialType == SpecialType.System_String;
        ExpressionSyntax[] sources = (symbol, writes) switch
        {
            (IParameterSymbol parameter, []) => [.. (CallsOf(parameter.ContainingSymbol) ?? []).Select(call => call.Arguments[parameter.Ordinal].Expression)],
            (ILocalSymbol, []) when initial != null => [initial],
            (IFieldSymbol { IsReadOnly: true, ContainingType.InstanceConstructors.Length: 1 }, [SyntaxNode write])
                when Whole(write).Parent is AssignmentExpressionSyntax { OperatorToken.Text: "=", Parent.Parent.Parent: ConstructorDeclarationSyntax } assignment => [assignment.Right],
            (_, []) when isSetting && initial != null => [initial],
            (_, [SyntaxNode write]) when isSetting => StoredByStep(Whole(write)),
            _ => [],
        };
        object?[] all = [.. sources.Select(Evaluate).SelectMany(Possible).Distinct()];
        return values[symbol] = all.Length == 0 || all.Contains(unknown) ? unknown : all.Length == 1 ? all[0] : new Several(all);
    }

    static object?[] Possible(object? value) => value is Several several ? several.Values : [value];

    static bool IsOne(object? value) => value != unknown && value is not Several;

    // A step that stores its argument chooses what the later steps do.
    ExpressionSyntax[] StoredByStep(SyntaxNode place)
    {
        if (place.FirstAncestorOrSelf<AssignmentExpressionSyntax>() is not { OperatorToken.Text: "=", Parent.Parent.Parent: MethodDeclarationSyntax step } assignment ||
            CallsOf(Model(step).GetDeclaredSymbol(step)) is not [{ SyntaxTree.FilePath: Project.ProgramFile }])
            return [];
        ExpressionSyntax? value = (assignment.Left, assignment.Right) switch
        {
            (TupleExpressionSyntax places, TupleExpressionSyntax given) => given.Arguments[places.Arguments.IndexOf(argument => argument.Span.Contains(place.Span))].Expression,
            (TupleExpressionSyntax, _) => null,
            _ => assignment.Right,
        };
        return value != null && step.ParameterList.Parameters.Any(parameter => Specializer.Mentions(value, parameter.Identifier.Text)) ? [value] : [];
    }

    object? Evaluate(ExpressionSyntax node)
    {
        if (Model(node).GetConstantValue(node) is { HasValue: true } constant)
            return constant.Value;
        switch (node)
        {
            case IdentifierNameSyntax or MemberAccessExpressionSyntax:
                return ValueOf(SymbolOf(node));
            case ParenthesizedExpressionSyntax inner:
                return Evaluate(inner.Expression);
            case PrefixUnaryExpressionSyntax { OperatorToken.Text: "!" } negation:
                return Evaluate(negation.Operand) is bool flag ? !flag : unknown;
            case ConditionalExpressionSyntax choice when Evaluate(choice.Condition) is bool holds:
                return Evaluate(holds ? choice.WhenTrue : choice.WhenFalse);
            case IsPatternExpressionSyntax test:
                return Fits(Evaluate(test.Expression), test.Pattern) ?? unknown;
            case ObjectCreationExpressionSyntax { Type: IdentifierNameSyntax { Identifier.Text: nameof(Request) }, ArgumentList.Arguments: [var line] }
                when SymbolOf(node)?.ContainingNamespace.ToString() == Sources.AgentNamespace && Evaluate(line.Expression) is string text:
                return new Request(text);
            case InvocationExpressionSyntax { Expression: MemberAccessExpressionSyntax callee } call when Evaluate(callee.Expression) is Request request:
                object?[] arguments = [.. call.ArgumentList.Arguments.Select(argument => Evaluate(argument.Expression))];
                return arguments.All(IsOne) ? Specializer.Read(request, (IMethodSymbol)SymbolOf(call)!, arguments) : unknown;
            case BinaryExpressionSyntax binary:
                object? left = Evaluate(binary.Left);
                return (left, binary.OperatorToken.Text) switch
                {
                    (false, "&&") or (true, "||") => left,
                    (bool, "&&" or "||") => Evaluate(binary.Right),
                    (_, "==" or "!=") when AreEqual(left, Evaluate(binary.Right)) is bool same => same == (binary.OperatorToken.Text == "=="),
                    (int one, ">") when Evaluate(binary.Right) is int other => one > other,
                    (int one, "<") when Evaluate(binary.Right) is int other => one < other,
                    _ => unknown,
                };
            default:
                return unknown;
        }
    }

    // Numbers of different types would need a conversion.
    static bool? AreEqual(object? one, object? other) => one is Several several
        ? several.Values.All(value => AreEqual(value, other) == false) ? false : null
        : !IsOne(one) || !IsOne(other) || (one != null && other != null && one.GetType() != other.GetType()) ? null : Equals(one, other);

    bool? Fits(object? value, PatternSyntax pattern) => pattern switch
    {
        ConstantPatternSyntax constant => AreEqual(value, Evaluate(constant.Expression)),
        UnaryPatternSyntax negation => !Fits(value, negation.Pattern),
        BinaryPatternSyntax { OperatorToken.Text: "or" } either => Fits(value, either.Left) | Fits(value, either.Right),
        DeclarationPatternSyntax when value == null => false,
        DiscardPatternSyntax => true,
        _ => null,
    };

    static bool Leaves(StatementSyntax statement) => statement is ReturnStatementSyntax or ThrowStatementSyntax;

    // The statements that stand in place of one, or null if it stays.
    IEnumerable<StatementSyntax>? Replacement(StatementSyntax statement)
    {
        static IEnumerable<StatementSyntax> Inside(StatementSyntax? body) => body switch { null => [], BlockSyntax block => block.Statements, _ => [body] };
        switch (statement)
        {
            case IfStatementSyntax choice when Evaluate(choice.Condition) is bool holds:
                return Inside(holds ? choice.Statement : choice.Else?.Statement);
            case SwitchStatementSyntax choice when Evaluate(choice.Expression) is var value && IsOne(value) && choice.Sections.SelectMany(section => section.Labels).All(label => label is not CasePatternSwitchLabelSyntax):
                SwitchSectionSyntax? Section(Func<SwitchLabelSyntax, bool> fits) => choice.Sections.FirstOrDefault(section => section.Labels.Any(fits));
                StatementSyntax[] taken = [.. (Section(label => label is CaseSwitchLabelSyntax option && Equals(Evaluate(option.Value), value)) ?? Section(label => label is DefaultSwitchLabelSyntax))
                    ?.Statements.TakeWhile(next => next is not BreakStatementSyntax) ?? []];
                return taken.SelectMany(next => next.DescendantNodesAndSelf()).Any(node => node is BreakStatementSyntax or GotoStatementSyntax) ? null : taken;
            case LocalDeclarationStatementSyntax { Declaration.Variables: [var variable] } when Model(variable).GetDeclaredSymbol(variable) is var local && IsOne(ValueOf(local)) && !uses[local].Any():
                return [];
            case ExpressionStatementSyntax { Expression: AssignmentExpressionSyntax assignment } when SymbolOf(assignment.Left) is IFieldSymbol field && IsOne(ValueOf(field)) && uses[field].Count() == 1:
                return [];
            case ExpressionStatementSyntax { Expression: InvocationExpressionSyntax call } when DoesNothing(SymbolOf(call)) && call.ArgumentList.Arguments.All(argument => Evaluate(argument.Expression) != unknown):
                return [];
            default:
                return null;
        }
    }

    // What pruning has left of a method. One that was written empty is there to be called.
    bool DoesNothing(ISymbol? method) =>
        CallsOf(method) != null && method!.DeclaringSyntaxReferences[0].GetSyntax() is MethodDeclarationSyntax { Body.Statements: [ReturnStatementSyntax { Expression: null }] };

    IEnumerable<StatementSyntax> Pruned(StatementSyntax statement) =>
        Replacement(statement)?.SelectMany(Pruned).Select(inner => Outdented(inner, statement)) ?? [(StatementSyntax)Visit(statement)];

    static StatementSyntax Outdented(StatementSyntax inner, StatementSyntax outer)
    {
        static string Indent(SyntaxNode node) => node.GetLeadingTrivia().LastOrDefault().ToString();
        int extra = Indent(inner).Length - Indent(outer).Length;
        return extra <= 0 || inner.DescendantTokens().Any(token => token.Text.Contains('\n'))
            ? inner.WithLeadingTrivia(outer.GetLeadingTrivia())
            : SyntaxFactory.ParseStatement(System.Text.RegularExpressions.Regex.Replace(inner.ToFullString(), $"(?m)^ {{{extra}}}", ""));
    }

    public override SyntaxNode VisitBlock(BlockSyntax node)
    {
        List<StatementSyntax> statements = [.. node.Statements.SelectMany(Pruned)];
        int exit = statements.FindIndex(Leaves);
        return node.WithStatements([.. statements.Where((statement, i) => exit < 0 || i <= exit || statement is LocalFunctionStatementSyntax)]);
    }

    SyntaxNode InPlaceOf(ExpressionSyntax node, ExpressionSyntax chosen) => Visit(chosen).WithTriviaFrom(node);

    public override SyntaxNode? VisitConditionalExpression(ConditionalExpressionSyntax node) =>
        Evaluate(node.Condition) is bool holds && (holds ? node.WhenTrue : node.WhenFalse) is var chosen and not ThrowExpressionSyntax ? InPlaceOf(node, chosen) : base.VisitConditionalExpression(node);

    public override SyntaxNode? VisitSwitchExpression(SwitchExpressionSyntax node)
    {
        object? value = Evaluate(node.GoverningExpression);
        var visited = (SwitchExpressionSyntax)base.VisitSwitchExpression(node)!;
        SeparatedSyntaxList<SwitchExpressionArmSyntax> arms = Without(visited.Arms, i => Fits(value, node.Arms[i].Pattern) == false);
        return node.Arms.FirstOrDefault(arm => Fits(value, arm.Pattern) != false) is { WhenClause: null, Expression: not ThrowExpressionSyntax } first && Fits(value, first.Pattern) == true
            ? InPlaceOf(node, first.Expression)
            : visited.WithArms(arms);
    }

    public override SyntaxNode? VisitInvocationExpression(InvocationExpressionSyntax node) =>
        SymbolOf(node) is IMethodSymbol { ContainingType.Name: nameof(Request) } method && Evaluate(node) is var value && IsOne(value)
            ? (method.ReturnType.NullableAnnotation == NullableAnnotation.Annotated ? SyntaxFactory.ParseExpression($"({method.ReturnType}){Specializer.Constant(value)}") : Specializer.Constant(value)).WithTriviaFrom(node)
            : base.VisitInvocationExpression(node);

    bool IsUnused(ISymbol? method, int index) =>
        CallsOf(method) != null && ((IMethodSymbol)method!).OriginalDefinition.Parameters[index] is var parameter && !uses[parameter].Any() && ValueOf(parameter) != unknown;

    static SeparatedSyntaxList<T> Without<T>(SeparatedSyntaxList<T> list, Func<int, bool> isUnused) where T : SyntaxNode =>
        Enumerable.Range(0, list.Count).Reverse().Where(isUnused).Aggregate(list, (rest, i) => rest.RemoveAt(i));

    public override SyntaxNode VisitParameterList(ParameterListSyntax node) =>
        node.WithParameters(Without(node.Parameters, i => IsUnused(Model(node).GetDeclaredSymbol(node.Parent!), i)));

    public override SyntaxNode VisitArgumentList(ArgumentListSyntax node)
    {
        var visited = (ArgumentListSyntax)base.VisitArgumentList(node)!;
        return visited.WithArguments(Without(visited.Arguments, i => IsUnused(SymbolOf(node.Parent!), i)));
    }
}
