using System.Diagnostics.Tracing;

enum Narrow : byte
{
    Some = 200,
}

[EventSource(Name = "EpConform-Typed")]
sealed class TypedSource : EventSource
{
    // The last field of an event. It reads wrong if a field before it has the wrong size.
    const int After = 1234567;

    static readonly TypedSource log = new();

    [Event(7)]
    public void NarrowEnum(Narrow narrow, int after) => WriteEvent(7, narrow, after);

    static void WithNarrowEnum() => log.NarrowEnum(Narrow.Some, After);
}
