using System.Runtime.CompilerServices;

static class GCRoots
{
    static class Holder
    {
        public static object? Held;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Hold() => Holder.Held = new object();

    // The table that holds the objects of reflection is a root, and is replaced as it grows.
    static void RegisterRoots()
    {
        Hold();
        GC.KeepAlive(typeof(object).Assembly.GetExportedTypes());
    }
}
