using System.Runtime.CompilerServices;

// With this file's name, the class's four letters make the full name of CleanUp just fill a buffer of
// the runtime, from which early builds of .NET 8 drop the last character.
static class Flow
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
