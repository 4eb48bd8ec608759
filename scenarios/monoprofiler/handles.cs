using System.Runtime.InteropServices;

static class GCHandles
{
    static void AllocateEachKind()
    {
        foreach (GCHandleType type in Enum.GetValues<GCHandleType>())
            GCHandle.Alloc(new byte[1], type).Free();
    }
}
