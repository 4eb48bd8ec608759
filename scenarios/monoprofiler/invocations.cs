using System.Reflection;

static class Invocations
{
    static void Invoke() => typeof(Invocations).GetMethod(nameof(Target), BindingFlags.Static | BindingFlags.NonPublic)!.Invoke(null, null);

    static void Target()
    {
    }
}
