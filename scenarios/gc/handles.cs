using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

static class Handles
{
    static object AllocateAndFree(GCHandleType kind)
    {
        byte[] target = GC.AllocateArray<byte>(8, pinned: true);
        GCHandle handle = GCHandle.Alloc(target, kind);

        // The lowest bit marks a pinning handle, and is no part of its address.
        ulong id = (ulong)(nuint)(nint)GCHandle.ToIntPtr(handle) & ~1UL;
        handle.Free();
        return new { id, target = AddressOf(target) };
    }

    static ulong AddressOf(object pinned) => Unsafe.As<object, nuint>(ref pinned);
}
