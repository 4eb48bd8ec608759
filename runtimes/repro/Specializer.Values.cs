using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using static Microsoft.CodeAnalysis.CSharp.SyntaxFactory;

namespace EpConform.Repro;

// Names and operators: what is known becomes a literal, and the rest must mean the same outside its class.
sealed partial class Specializer
{
    static readonly SyntaxAnnotation readOnly = new();

    public static ExpressionSyntax Constant(object? value) => ParseExpression(value switch
    {
        null => "null",
        Guid id => $"new Guid(\"{id}\")",
        string[] items => $"new[] {{ {string.Join(", ", items.Select(CSharpText.Literal))} }}",
        _ => SymbolDisplay.FormatPrimitive(value, quoteStrings: true, useHexadecimalNumbers: false)!,
    });

    static bool IsConstant(ExpressionSyntax node, out object? value)
    {
        if (node is ImplicitArrayCreationExpressionSyntax array && array.Initializer.Expressions.All(item => item.IsKind(SyntaxKind.StringLiteralExpression)))
        {
            value = array.Initializer.Expressions.Select(item => ((LiteralExpressionSyntax)item).Token.ValueText).ToArray();
            return true;
        }
        value = (node as LiteralExpressionSyntax)?.Token.Value;
        return node is LiteralExpressionSyntax;
    }

    public override SyntaxNode VisitIdentifierName(IdentifierNameSyntax node) => Name(node);

    public override SyntaxNode VisitGenericName(GenericNameSyntax node) => Name((SimpleNameSyntax)node);

    ExpressionSyntax Name(SimpleNameSyntax node)
    {
        ISymbol? symbol = SymbolOf(node);
        if (symbol != null && bound.TryGetValue(symbol, out ExpressionSyntax? value))
            return value;
        bool isQualified = node.Parent is NameColonSyntax or MemberBindingExpressionSyntax ||
            (node.Parent is MemberAccessExpressionSyntax access && access.Name == node) ||
            (node.Parent is AssignmentExpressionSyntax { Parent: InitializerExpressionSyntax } assignment && assignment.Left == node);
        bool isOfSelf = symbol is { IsStatic: false } and (IMethodSymbol or IPropertySymbol) && frame.Self != null;
        if (symbol == null || (symbol.DeclaringSyntaxReferences.IsEmpty && !isOfSelf) || isQualified || node.IsVar)
            return node;
        if (symbol is INamedTypeSymbol { Arity: 0 } type)
            return ParseName(sources.NameOf(type));
        if (symbol is not (IFieldSymbol or IPropertySymbol or IMethodSymbol { MethodKind: MethodKind.Ordinary }))
            return node;
        if (symbol is IFieldSymbol { ConstantValue: int or string } constant)
            return Constant(constant.ConstantValue);
        if (symbol is IPropertySymbol { IsStatic: true, DeclaredAccessibility: Accessibility.Private } &&
            symbol.DeclaringSyntaxReferences[0].GetSyntax() is PropertyDeclarationSyntax { ExpressionBody.Expression: ExpressionSyntax alias })
            return Expression(alias);
        sources.Expose(symbol);
        ExpressionSyntax owner = symbol.IsStatic ? ParseName(sources.NameOf(symbol.ContainingType)) : frame.Self!;
        return MemberAccessExpression(SyntaxKind.SimpleMemberAccessExpression, owner, node.WithoutTrivia());
    }

    public override SyntaxNode? VisitMemberAccessExpression(MemberAccessExpressionSyntax node)
    {
        SyntaxNode result = base.VisitMemberAccessExpression(node)!;
        return SymbolOf(node) is IFieldSymbol { IsStatic: true, IsReadOnly: true } ? result.WithAdditionalAnnotations(readOnly) : result;
    }

    public override SyntaxNode? VisitElementAccessExpression(ElementAccessExpressionSyntax node)
    {
        var result = (ElementAccessExpressionSyntax)base.VisitElementAccessExpression(node)!;
        return result.Expression is ArrayCreationExpressionSyntax { Initializer: not null } array &&
            IsConstant(result.ArgumentList.Arguments[0].Expression, out object? index) && index is int known
            ? array.Initializer.Expressions[known]
            : result;
    }

    public override SyntaxNode VisitParenthesizedExpression(ParenthesizedExpressionSyntax node)
    {
        ExpressionSyntax inner = Expression(node.Expression);
        return inner is LiteralExpressionSyntax ? inner : node.WithExpression(inner);
    }

    public override SyntaxNode VisitPrefixUnaryExpression(PrefixUnaryExpressionSyntax node)
    {
        ExpressionSyntax operand = Expression(node.Operand);
        return IsConstant(operand, out object? value) && value is bool flag ? Constant(!flag) : node.WithOperand(operand);
    }

    public override SyntaxNode VisitBinaryExpression(BinaryExpressionSyntax node)
    {
        ExpressionSyntax left = Expression(node.Left);
        bool isKnown = IsConstant(left, out object? one);
        if (isKnown && node.Kind() is SyntaxKind.LogicalAndExpression or SyntaxKind.LogicalOrExpression or SyntaxKind.CoalesceExpression)
        {
            bool needsRight = node.IsKind(SyntaxKind.CoalesceExpression) ? one == null : one is true == node.IsKind(SyntaxKind.LogicalAndExpression);
            return needsRight ? Expression(node.Right) : left;
        }
        ExpressionSyntax right = Expression(node.Right);
        object? result = !isKnown || !IsConstant(right, out object? other) ? null : (node.Kind(), one, other) switch
        {
            (SyntaxKind.EqualsExpression, _, _) => Equals(one, other),
            (SyntaxKind.NotEqualsExpression, _, _) => !Equals(one, other),
            (SyntaxKind.GreaterThanExpression, int a, int b) => a > b,
            (SyntaxKind.LessThanExpression, int a, int b) => a < b,
            (SyntaxKind.SubtractExpression, int a, int b) => a - b,
            _ => (object?)null,
        };
        return result != null ? Constant(result) : node.WithLeft(left).WithRight(right);
    }

    public override SyntaxNode VisitConditionalExpression(ConditionalExpressionSyntax node)
    {
        ExpressionSyntax condition = Expression(node.Condition);
        if (!IsConstant(condition, out object? value))
            return ConditionalExpression(condition, Expression(node.WhenTrue), Expression(node.WhenFalse));
        decisions++;
        return Expression(value is true ? node.WhenTrue : node.WhenFalse);
    }

    public override SyntaxNode? VisitSwitchExpression(SwitchExpressionSyntax node)
    {
        if (!IsConstant(Expression(node.GoverningExpression), out object? value))
            return base.VisitSwitchExpression(node);
        decisions++;
        return Expression(node.Arms.First(arm => arm.Pattern is not ConstantPatternSyntax pattern ||
            (IsConstant(Expression(pattern.Expression), out object? wanted) && Equals(wanted, value))).Expression);
    }
}
