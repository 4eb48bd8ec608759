using System.Runtime.InteropServices;

static class Roots
{
    // The handles are never freed, so each is a root for as long as the process lives.
    public static void Hold(int count)
    {
        for (int i = 0; i < count; i++)
            GCHandle.Alloc(new object());
    }

    public static ulong HoldWeakly() => (ulong)(nuint)(nint)GCHandle.Alloc(typeof(Roots), GCHandleType.Weak);
}
