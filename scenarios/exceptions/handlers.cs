using System.Runtime.CompilerServices;

static class Throws
{
    static volatile int cleanups;

    static void ThroughHandlers()
    {
        try
        {
            CleanUp();
        }
        catch (FormatException problem) when (problem.Message.Length > 0)
        {
        }
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void CleanUp()
    {
        try
        {
            Fail("first");
        }
        finally
        {
            cleanups++;
        }
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Fail(string message) => throw new FormatException(message);
}
