using System.Diagnostics.Tracing;

[EventSource(Name = "EpConform-Typed")]
sealed class TypedSource : EventSource
{
    const int After = 1234567;

    static readonly TypedSource log = new();

    [Event(3)]
    public void Text(string text, int after) => WriteEvent(3, text, after);

    static void WithNul() => log.Text("before\0after", After);
}
