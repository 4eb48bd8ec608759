using System.Runtime.CompilerServices;
using System.Runtime.ExceptionServices;

static class Throws
{
    static volatile object? nothing = null;
    static volatile int result;
    static volatile int zero = 0;

    static void ThrowAndCatch(string how)
    {
        try
        {
            Raise(how);
        }
        catch (Exception)
        {
        }
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Raise(string how)
    {
        if (how == "null")
            result = nothing!.GetHashCode();
        if (how == "zero")
            result = 1 / zero;
        if (how == "inner")
            throw new InvalidOperationException("outer", new FormatException("inner"));
        if (how == "empty")
            Fail("");
        if (how == "long")
            Fail(new string('x', 20000));
        try
        {
            Fail("first");
        }
        catch (FormatException first)
        {
            if (how == "again")
                throw;
            if (how == "dispatch")
                ExceptionDispatchInfo.Throw(first);
            throw new InvalidOperationException("second");
        }
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Fail(string message) => throw new FormatException(message);
}
