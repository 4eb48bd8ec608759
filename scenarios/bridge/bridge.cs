using System.Diagnostics;

static class Bridge
{
    static readonly DiagnosticListener listener = new("EpConform.Listener");
    static readonly ActivitySource source = new("EpConform.Source", "1.2.3");
    static readonly ActivitySource other = new("EpConform.Other");

    sealed class Address
    {
        public int Port => 80;
    }

    sealed class Request
    {
        public int Number => 7;

        public string Verb => "get";

        public Address Address { get; } = new();
    }

    static bool Write(string name)
    {
        bool wanted = listener.IsEnabled(name);
        if (wanted)
            listener.Write(name, new Request());
        return wanted;
    }

    static object Trace()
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
