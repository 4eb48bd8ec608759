using System.Diagnostics.Tracing;

[EventSource(Name = "EpConform-Typed")]
sealed class TypedSource : EventSource
{
    static readonly TypedSource log = new();

    // No overload takes four strings, so these go through object[].
    [Event(8)]
    public void FourTexts(string? a, string? b, string? c, string d) => WriteEvent(8, a, b, c, d);

    static void WithBoxedNulls() => log.FourTexts("first", null, null, "last");

    static void WithBoxedEmpties() => log.FourTexts("first", "", "", "last");
}
