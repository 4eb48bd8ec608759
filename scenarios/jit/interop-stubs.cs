using System.Runtime.InteropServices;

/// <summary>Calls that need a stub, through a native pointer to a method of our own, so that no system library is needed.</summary>
static class Interop
{
    delegate int Measure([MarshalAs(UnmanagedType.LPStr)] string text);

    [UnmanagedCallersOnly]
    static unsafe int FirstByte(byte* text) => *text;

    static unsafe int CallNative() =>
        Marshal.GetDelegateForFunctionPointer<Measure>((nint)(delegate* unmanaged<byte*, int>)&FirstByte)("A");

    [DllImport("epconform-absent")]
    static extern int First([MarshalAs(UnmanagedType.LPStr)] string text, short marker);

    [DllImport("epconform-absent")]
    static extern int Second([MarshalAs(UnmanagedType.LPStr)] string text, short marker);

    // The stub is made before the library is looked for.
    static int CallMissingImports()
    {
        foreach (Func<string, short, int> call in new[] { First, (Func<string, short, int>)Second })
        {
            try
            {
                call("", 0);
            }
            catch (DllNotFoundException)
            {
            }
        }
        return ((Func<string, short, int>)First).Method.MetadataToken;
    }
}
