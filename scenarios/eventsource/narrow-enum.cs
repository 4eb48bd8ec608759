using System.Diagnostics.Tracing;

enum Narrow : byte
{
    Some = 200,
}

[EventSource(Name = "EpConform-Typed")]
sealed class TypedSource : EventSource
{
    const int After = 1234567;

    static readonly TypedSource log = new();

    [Event(7)]
    public void NarrowEnum(Narrow narrow, int after) => WriteEvent(7, narrow, after);

    static void WithNarrowEnum() => log.NarrowEnum(Narrow.Some, After);
}
