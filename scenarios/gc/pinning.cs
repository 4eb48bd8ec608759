using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

static class Pinning
{
    static object CollectWhilePinned(int length)
    {
        byte[] target = new byte[length];
        GCHandle handle = GCHandle.Alloc(target, GCHandleType.Pinned);
        GC.Collect();
        ulong address = AddressOf(target);
        handle.Free();
        return new { address };
    }

    static ulong AddressOf(object pinned) => Unsafe.As<object, nuint>(ref pinned);
}
