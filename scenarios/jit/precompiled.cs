using System.Reflection;

static class Precompiled
{
    static ulong CallPrecompiled()
    {
        MethodInfo method = typeof(System.Globalization.ISOWeek).GetMethod("GetWeeksInYear")!;
        method.CreateDelegate<Func<int, int>>()(2020);
        return Address(method.MethodHandle.Value);
    }

    static ulong Address(nint pointer) => (nuint)pointer;
}
