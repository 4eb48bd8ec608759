using System.Diagnostics.Tracing;

enum Narrow : byte
{
    Some = 200,
}

enum Wide : long
{
    Some = 1L << 40,
}

static class DescribedTypes
{
    // The last field of an event. It reads wrong if a field before it has the wrong size.
    const int After = 1234567;
    static readonly EventSource described = new("EpConform-TypedDescribed");

    static void WriteEachType()
    {
        described.Write("Enum", new { value = Narrow.Some, wide = Wide.Some, after = After });
        described.Write("Char", new { value = 'Ω', after = After });
        described.Write("Guid", new { value = new Guid("01020304-0506-0708-090a-0b0c0d0e0f10"), after = After });
        described.Write("Time", new { value = new DateTime(2001, 2, 3, 4, 5, 6, DateTimeKind.Utc), after = After });
        described.Write("Pointer", new { value = (IntPtr)0x1234, after = After });
        described.Write("Null", new { value = (string?)null, after = After });
        described.Write("Span", new { value = TimeSpan.FromTicks(5), after = After });
        described.Write("Nullable", new { value = (int?)5, after = After });
    }
}
