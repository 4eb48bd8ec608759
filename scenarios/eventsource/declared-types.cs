using System.Diagnostics.Tracing;

enum Wide : long
{
    Some = 1L << 40,
}

[EventSource(Name = "EpConform-Typed")]
sealed class TypedSource : EventSource
{
    // The last field of an event. It reads wrong if a field before it has the wrong size.
    const int After = 1234567;

    static readonly TypedSource log = new();

    [Event(1)]
    public void Enums(DayOfWeek day, Wide wide, int after) => WriteEvent(1, day, wide, after);

    [Event(2)]
    public void Pointer(IntPtr pointer, int after) => WriteEvent(2, pointer, after);

    [Event(4)]
    public void Texts(string? first, string? second, string third) => WriteEvent(4, first, second, third);

    [Event(5)]
    public void Many(int a, int b, int c, int d, int e, int f, int g, int h, string i, string j, int after) =>
        WriteEvent(5, a, b, c, d, e, f, g, h, i, j, after);

    [Event(6)]
    public void Strings(string a, string b, string c, string d, string e, string f, string g, string h, string i, int after) =>
        WriteEvent(6, a, b, c, d, e, f, g, h, i, after);

    [Event(60000)]
    public void Far(int after) => WriteEvent(60000, after);

    static void WriteEachEvent()
    {
        log.Enums(DayOfWeek.Wednesday, Wide.Some, After);
        log.Pointer((IntPtr)0x1234, After);
        log.Texts(null, "", "third");
        log.Many(1, 2, 3, 4, 5, 6, 7, 8, "nine", "ten", After);
        log.Strings("a", "b", "c", "d", "e", "f", "g", "h", "i", After);
        log.Far(After);
    }
}
