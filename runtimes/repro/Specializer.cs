using System.Reflection;
using EpConform.Agent;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using static Microsoft.CodeAnalysis.CSharp.SyntaxFactory;

namespace EpConform.Repro;

/// <summary>
/// Partial evaluation of the agent's source. Given one request, it reads the keys as the agent would, takes the branches
/// that they decide, and inlines what passes them on. `gc count=1` becomes one call of GC.Collect.
/// </summary>
sealed partial class Specializer(Sources sources, Names names, Request request) : CSharpSyntaxRewriter
{
    const int MaxInlinedStatements = 3;

    /// <summary>One method that is being inlined.</summary>
    sealed class Frame(ExpressionSyntax? self)
    {
        public readonly ExpressionSyntax? Self = self;
        public ExpressionSyntax? Result;
        public bool HasReturned, HasEarlyReturn;
        public int Conditionals, Lambdas;
    }

    static readonly ExpressionSyntax nothing = IdentifierName("nothing");

    readonly Dictionary<ISymbol, ExpressionSyntax> bound = new(SymbolEqualityComparer.Default);
    List<StatementSyntax> output = [];
    Frame frame = new(null);
    int decisions;

    /// <summary>What a verb's handler does, and the expression of its reply.</summary>
    public (List<StatementSyntax> Statements, ExpressionSyntax Reply) Run(ExpressionSyntax handler)
    {
        if (handler is SimpleLambdaExpressionSyntax { ExpressionBody: ExpressionSyntax body })
            return (output, Expression(body));
        var method = (IMethodSymbol)SymbolOf(handler)!;
        return (output, Inline(method, [IdentifierName("request")], null, isRequired: true)!);
    }

    ISymbol? SymbolOf(SyntaxNode node)
    {
        SymbolInfo found = sources.AgentModel(node).GetSymbolInfo(node);
        return found.Symbol ?? found.CandidateSymbols.FirstOrDefault();
    }

    ExpressionSyntax Expression(ExpressionSyntax node) => (ExpressionSyntax)Visit(node)!;

    public override SyntaxNode? Visit(SyntaxNode? node) => node is StatementSyntax statement ? Nested(statement) : base.Visit(node);

    List<StatementSyntax> Collect(Action emit)
    {
        List<StatementSyntax> outer = output, inner = output = [];
        emit();
        output = outer;
        return inner;
    }

    // A statement that may not run, or may run many times.
    StatementSyntax Nested(StatementSyntax statement)
    {
        frame.Conditionals++;
        List<StatementSyntax> inner = Collect(() => Emit(statement));
        frame.Conditionals--;
        return inner is [StatementSyntax only and not LocalDeclarationStatementSyntax] && statement is not BlockSyntax ? only : Block(inner);
    }

    void Emit(StatementSyntax statement)
    {
        if (frame.HasReturned)
            return;
        switch (statement)
        {
            case LocalFunctionStatementSyntax:
                break;
            case BlockSyntax block:
                block.Statements.ToList().ForEach(Emit);
                break;
            case LocalDeclarationStatementSyntax { Declaration.Variables: [{ Initializer: not null } variable] } local:
                Declare(sources.AgentModel(local).GetDeclaredSymbol(variable)!, local.Declaration.Type, Expression(variable.Initializer.Value));
                break;
            case IfStatementSyntax choice:
                EmitIf(choice);
                break;
            case SwitchStatementSyntax choice when IsConstant(Expression(choice.Expression), out object? value):
                decisions++;
                SwitchSectionSyntax? section = choice.Sections.FirstOrDefault(candidate => candidate.Labels.Any(label =>
                    label is not CaseSwitchLabelSyntax option || (IsConstant(Expression(option.Value), out object? wanted) && Equals(wanted, value))));
                section?.Statements.TakeWhile(next => next is not BreakStatementSyntax).ToList().ForEach(Emit);
                break;
            case ForStatementSyntax loop when RunsOnce(loop):
                Emit(loop.Statement);
                break;
            case ReturnStatementSyntax exit when frame.Lambdas == 0:
                EmitReturn(exit.Expression == null ? nothing : Expression(exit.Expression));
                break;
            case ExpressionStatementSyntax work:
                EmitEffect(Expression(work.Expression));
                break;
            default:
                var kept = (StatementSyntax)statement.Accept(this)!;
                output.Add(kept);
                break;
        }
    }

    void EmitEffect(ExpressionSyntax value)
    {
        if (value is InvocationExpressionSyntax or AssignmentExpressionSyntax or PostfixUnaryExpressionSyntax or ConditionalAccessExpressionSyntax)
            output.Add(ExpressionStatement(value));
    }

    void EmitIf(IfStatementSyntax choice)
    {
        ExpressionSyntax condition = Expression(choice.Condition);
        if (IsConstant(condition, out object? value))
        {
            decisions++;
            if ((value is true ? choice.Statement : choice.Else?.Statement) is StatementSyntax taken)
                Emit(taken);
            return;
        }
        StatementSyntax then = Nested(choice.Statement);
        output.Add(IfStatement(condition, then, choice.Else == null ? null : ElseClause(Nested(choice.Else.Statement))));
    }

    void EmitReturn(ExpressionSyntax value)
    {
        if (frame.Conditionals == 0)
            (frame.Result, frame.HasReturned) = (value, true);
        else if (value is InvocationExpressionSyntax call && call.Expression.ToString().EndsWith("Reply.Unsupported"))
            output.Add(ParseStatement($"throw new NotSupportedException{call.ArgumentList};"));
        else
            frame.HasEarlyReturn = true;
    }

    bool RunsOnce(ForStatementSyntax loop) =>
        loop is { Declaration.Variables: [{ Initializer.Value: LiteralExpressionSyntax { Token.Value: 0 } } counter], Condition: BinaryExpressionSyntax test } &&
        test.IsKind(SyntaxKind.LessThanExpression) && test.Right is IdentifierNameSyntax &&
        IsConstant(Expression(test.Right), out object? limit) && limit is 1 && !Mentions(loop.Statement, counter.Identifier.Text);

    public static bool Mentions(SyntaxNode node, string name) =>
        node.DescendantNodesAndSelf().OfType<IdentifierNameSyntax>().Any(used => used.Identifier.Text == name);

    // A value that can be written out wherever it is used needs no variable.
    void Declare(ISymbol variable, TypeSyntax type, ExpressionSyntax value)
    {
        if (value is CollectionExpressionSyntax items)
            value = ParseExpression($"new {type} {{ {items.Elements} }}");
        ITypeSymbol? kind = (variable as ILocalSymbol)?.Type ?? (variable as IParameterSymbol)?.Type;
        bool isDelegate = (kind is IArrayTypeSymbol array ? array.ElementType : kind)?.TypeKind == TypeKind.Delegate;
        bool isPlain = IsConstant(value, out _) || isDelegate || kind?.Name == "Reply" || value.HasAnnotation(readOnly) ||
            (variable is IParameterSymbol && value is IdentifierNameSyntax);
        if (isPlain && !IsAssigned(variable))
        {
            bound[variable] = value;
            return;
        }
        string name = names.Unique(variable.Name);
        bound[variable] = IdentifierName(name);
        output.Add(ParseStatement($"{type} {name} = {value.NormalizeWhitespace()};"));
    }

    static bool IsAssigned(ISymbol variable) => variable.ContainingSymbol.DeclaringSyntaxReferences[0].GetSyntax().DescendantNodes()
        .OfType<IdentifierNameSyntax>().Any(used => used.Identifier.Text == variable.Name && used.Parent switch
        {
            AssignmentExpressionSyntax assignment => assignment.Left == used && assignment.Parent is not InitializerExpressionSyntax,
            ArgumentSyntax argument => !argument.RefKindKeyword.IsKind(SyntaxKind.None),
            var parent => parent?.Kind() is SyntaxKind.PostIncrementExpression or SyntaxKind.PostDecrementExpression or
                SyntaxKind.PreIncrementExpression or SyntaxKind.PreDecrementExpression,
        });

    public override SyntaxNode VisitInvocationExpression(InvocationExpressionSyntax node)
    {
        var method = SymbolOf(node) as IMethodSymbol;
        ExpressionSyntax callee = Expression(node.Expression);
        var argumentList = (ArgumentListSyntax)Visit(node.ArgumentList)!;
        ExpressionSyntax[] arguments = [.. argumentList.Arguments.Select(argument => argument.Expression)];
        ExpressionSyntax? receiver = method is { IsStatic: false } ? (callee as MemberAccessExpressionSyntax)?.Expression : null;
        if (callee is LambdaExpressionSyntax lambda)
            return Apply(lambda, arguments);
        if (method != null && (Evaluate(method, receiver, arguments) ?? TryInline(method, arguments, receiver)) is ExpressionSyntax result)
            return result;
        return InvocationExpression(callee, argumentList);
    }

    ExpressionSyntax Apply(LambdaExpressionSyntax lambda, ExpressionSyntax[] arguments)
    {
        string? parameter = (lambda as SimpleLambdaExpressionSyntax)?.Parameter.Identifier.Text;
        CSharpSyntaxNode body = lambda.Body.ReplaceNodes(
            lambda.Body.DescendantNodes().OfType<IdentifierNameSyntax>().Where(used => used.Identifier.Text == parameter), (_, _) => arguments[0]);
        if (body is ExpressionSyntax value)
            return value;
        output.AddRange(((BlockSyntax)body).Statements);
        return nothing;
    }

    ExpressionSyntax? TryInline(IMethodSymbol method, ExpressionSyntax[] arguments, ExpressionSyntax? receiver)
    {
        // Stacks are checked for the methods that are marked NoInlining.
        if (method.DeclaringSyntaxReferences.IsEmpty || method.IsGenericMethod || method.ContainingType.Name is "Reply" or "Request" ||
            method.GetAttributes().Any(attribute => attribute.AttributeClass?.Name == "MethodImplAttribute") || method.IsExtern)
            return null;
        bool isRequired = method.ReturnType.Name == "Reply" || method.MethodKind == MethodKind.LocalFunction ||
            method.Parameters.Any(parameter => parameter.Type.Name == "Request");
        bool mayGain = method.IsStatic && arguments.Length == method.Parameters.Length && arguments.Any(argument => IsConstant(argument, out _));
        return isRequired || mayGain ? Inline(method, arguments, receiver, isRequired) : null;
    }

    ExpressionSyntax? Inline(IMethodSymbol method, ExpressionSyntax[] arguments, ExpressionSyntax? receiver, bool isRequired)
    {
        SyntaxNode declaration = method.DeclaringSyntaxReferences[0].GetSyntax();
        (Frame outer, int decided) = (frame, decisions);
        Frame inner = frame = new Frame(receiver);
        List<StatementSyntax> statements = Collect(() =>
        {
            foreach ((IParameterSymbol parameter, ExpressionSyntax argument) in method.Parameters.Zip(arguments))
                Declare(parameter, ((ParameterSyntax)parameter.DeclaringSyntaxReferences[0].GetSyntax()).Type!, argument);
            if (declaration.ChildNodes().OfType<BlockSyntax>().FirstOrDefault() is BlockSyntax body)
                Emit(body);
            else
                EmitReturn(Expression(declaration.ChildNodes().OfType<ArrowExpressionClauseSyntax>().Single().Expression));
        });
        frame = outer;
        if (isRequired && inner.HasEarlyReturn)
            throw new CannotExportException($"the agent's method {method.Name} cannot be written out");
        bool isShorter = decisions > decided && statements.Count <= (method.ReturnsVoid ? MaxInlinedStatements : 0);
        if (!isRequired && (inner.HasEarlyReturn || !isShorter))
            return null;
        output.AddRange(statements);
        return inner.Result ?? nothing;
    }

    public override SyntaxNode VisitSimpleLambdaExpression(SimpleLambdaExpressionSyntax node) => Lambda(node);

    public override SyntaxNode VisitParenthesizedLambdaExpression(ParenthesizedLambdaExpressionSyntax node) => Lambda(node);

    LambdaExpressionSyntax Lambda(LambdaExpressionSyntax node)
    {
        frame.Lambdas++;
        ExpressionSyntax value = nothing;
        List<StatementSyntax> statements = Collect(() =>
        {
            if (node.Block != null)
                Emit(node.Block);
            else if ((value = Expression(node.ExpressionBody!)) == nothing || output.Count > 0)
                EmitEffect(value);
        });
        frame.Lambdas--;
        if (statements is [ExpressionStatementSyntax only])
            return node.WithBody(only.Expression);
        return node.WithBody(statements.Count == 0 && value != nothing ? value : Block(statements));
    }

    public override SyntaxNode? VisitObjectCreationExpression(ObjectCreationExpressionSyntax node)
    {
        if (node.Type.ToString() == "RequestException")
            return base.VisitObjectCreationExpression(node) is ObjectCreationExpressionSyntax thrown ? thrown.WithType(IdentifierName("InvalidOperationException")) : null;
        if (node is not { Type: IdentifierNameSyntax { Identifier.Text: "Reply" }, Initializer.Expressions: [AssignmentExpressionSyntax ending] })
            return base.VisitObjectCreationExpression(node);

        // A reply with an ExitAction is followed by it, and what that returns is the exit status.
        ExpressionSyntax status = Inline((IMethodSymbol)SymbolOf(ending.Right)!, [], null, isRequired: true)!;
        if (output.Count == 0)
            output.Add(ParseStatement($"Environment.ExitCode = {status};"));
        return nothing;
    }

    // The agent's own Request reads the keys. A string's methods are the only others that are run.
    ExpressionSyntax? Evaluate(IMethodSymbol method, ExpressionSyntax? receiver, ExpressionSyntax[] arguments)
    {
        var values = new object?[arguments.Length];
        if (!arguments.Select((argument, i) => IsConstant(argument, out values[i])).All(isKnown => isKnown))
            return null;
        object? text = null;
        if (method.ContainingType.Name == "String" && method.Name == "Split" && receiver != null && IsConstant(receiver, out text) && values is [char separator])
            return Constant(((string)text!).Split(separator));
        if (method.ContainingType.Name == "Array" && method.Name == "IndexOf" && values is [string[] items, string item])
            return Constant(Array.IndexOf(items, item));
        return method.ContainingType.Name == "Request" ? Constant(Read(request, method, values)) : null;
    }

    /// <summary>What a method of Request returns for those arguments.</summary>
    public static object? Read(Request request, IMethodSymbol method, object?[] arguments)
    {
        MethodInfo reader = typeof(Request).GetMethods().Single(found => found.Name == method.Name && found.GetParameters().Length == method.Parameters.Length);
        object?[] all = [.. arguments, .. reader.GetParameters()[arguments.Length..].Select(parameter => parameter.DefaultValue)];
        return reader.Invoke(request, BindingFlags.DoNotWrapExceptions, null, all, null);
    }
}
