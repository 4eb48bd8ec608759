using System.Runtime.CompilerServices;

// The scenario's callspec limits method tracing to this type.
static class Traced
{
    static int finished;

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static void ThrowAndCatch()
    {
        try
        {
            throw new InvalidOperationException("thrown");
        }
        catch (InvalidOperationException)
        {
            finished++;
        }
    }
}

static class CatchingMethod
{
    static void CatchInside() => Traced.ThrowAndCatch();
}
