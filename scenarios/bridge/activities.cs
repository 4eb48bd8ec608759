using System.Diagnostics;

static class Activities
{
    static readonly ActivitySource source = new("EpConform.Source", "1.2.3");
    static readonly ActivitySource other = new("EpConform.Other");

    static object StartNested()
    {
        using Activity? unwanted = other.StartActivity("Unwanted");
        using Activity? outer = source.StartActivity("Outer");
        using Activity? inner = source.StartActivity("Inner", ActivityKind.Client);
        return new
        {
            created = outer != null,
            unwanted = unwanted != null,
            recorded = outer?.Recorded,
            trace = outer?.TraceId,
            outer = outer?.SpanId,
            inner = inner?.SpanId,
        };
    }
}
