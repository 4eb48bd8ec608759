using System.Diagnostics.Tracing;

static class Described
{
    static readonly EventSource source = new("EpConform-Options");

    static void Write(string name, EventLevel level, long keywords, int index) =>
        source.Write(name, new EventSourceOptions { Level = level, Keywords = (EventKeywords)keywords }, new { index });

    static void WriteTwoShapes()
    {
        source.Write("Shape", new { number = 1 });
        source.Write("Shape", new { text = "one" });
        source.Write("Shape", new { number = 2 });
    }

    static void WriteManyNames(int count)
    {
        for (int index = 0; index < count; index++)
            source.Write("Name" + index, new { index });
    }
}
