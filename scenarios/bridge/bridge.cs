using System.Diagnostics;

static class Bridge
{
    static readonly DiagnosticListener listener = new("EpConform.Listener");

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
}
