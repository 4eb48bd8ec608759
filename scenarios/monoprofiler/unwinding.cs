using System.Runtime.CompilerServices;

// The scenario's callspec limits method tracing to this type.
static class Traced
{
    static int finished;

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static void ThrowThroughFinally()
    {
        try
        {
            throw new InvalidOperationException("thrown");
        }
        finally
        {
            finished++;
        }
    }
}

static class Unwinding
{
    static void ThrowThroughFilterAndFinally()
    {
        try
        {
            Traced.ThrowThroughFinally();
        }
        catch (InvalidOperationException problem) when (problem.Message.Length > 0)
        {
            // Passing through the clauses was the work.
        }
    }
}
