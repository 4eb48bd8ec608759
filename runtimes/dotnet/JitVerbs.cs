using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace EpConform.Agent;

/// <summary>The methods that the verb `jit` calls. Broken cannot be compiled.</summary>
static class Compiled
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    public static int Plain() => 1;

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static int Generic<TFirst, TSecond>() => 2;

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static int Broken() => new BrokenType().Number;
}

sealed class PlainType;

sealed class GenericType<TFirst, TSecond>;

/// <summary>No runtime loads a type in which a reference overlaps a number.</summary>
[StructLayout(LayoutKind.Explicit)]
sealed class BrokenType
{
    [FieldOffset(0)]
    public object? Reference;

    [FieldOffset(0)]
    public int Number;
}

/// <summary>Methods and types that only these two verbs use, so that they are compiled and loaded only on request.</summary>
static class JitVerbs
{
    public static Reply CallMethod(Request request)
    {
        Func<int> call = request.Choice("method", "plain generic broken") switch
        {
            "plain" => () => Compiled.Plain(),
            "generic" => () => Compiled.Generic<int, long>(),
            _ => () => Compiled.Broken(),
        };
        return Reply.Ok().With("compiled", Succeeds(call));
    }

    public static Reply LoadType(Request request)
    {
        Func<Type> load = request.Choice("type", "plain generic broken") switch
        {
            "plain" => () => typeof(PlainType),
            "generic" => () => typeof(GenericType<int, long>),
            _ => () => typeof(BrokenType),
        };
        return Reply.Ok().With("loaded", Succeeds(load));
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static bool Succeeds<T>(Func<T> use)
    {
        try
        {
            use();
            return true;
        }
        catch (TypeLoadException)
        {
            return false;
        }
    }
}
