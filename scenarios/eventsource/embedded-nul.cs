using System.Diagnostics.Tracing;

[EventSource(Name = "EpConform-Typed")]
sealed class TypedSource : EventSource
{
    // The last field of an event. It reads wrong if a field before it has the wrong size.
    const int After = 1234567;

    static readonly TypedSource log = new();

    [Event(3)]
    public void Text(string text, int after) => WriteEvent(3, text, after);

    static void WithNul() => log.Text("before\0after", After);
}
