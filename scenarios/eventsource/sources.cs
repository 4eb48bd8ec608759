using System.Diagnostics.Tracing;

[EventSource(Name = "EpConform-Commanded")]
sealed class CommandedSource : EventSource
{
    public static volatile Action<CommandedSource>? OnEnable;

    [Event(1)]
    public void Tick(int index) => WriteEvent(1, index);

    protected override void OnEventCommand(EventCommandEventArgs command)
    {
        if (command.Command == EventCommand.Enable)
            OnEnable?.Invoke(this);
    }
}

static class Callbacks
{
    static readonly SemaphoreSlim called = new(0);
    static CommandedSource? source;

    static void Create(string action)
    {
        CommandedSource.OnEnable = enabled =>
        {
            try
            {
                Act(action, enabled);
            }
            finally
            {
                called.Release();
            }
        };
        source = new CommandedSource();
    }

    static void Act(string action, CommandedSource enabled)
    {
        if (action == "throw")
            throw new FormatException("no thanks");
        if (action == "create")
            new EventSource("EpConform-Made").Write("Made");
        if (action == "collect")
            GC.Collect();
        if (action == "block")
        {
            // Another thread must be able to write, and to collect, while this one waits.
            var other = new Thread(() =>
            {
                enabled.Tick(-2);
                GC.Collect();
            });
            other.Start();
            other.Join();
        }
        enabled.Tick(-1);
    }

    static bool AwaitCall() => called.Wait(10_000);

    static bool Write(int index)
    {
        source!.Tick(index);
        return source.IsEnabled();
    }

    static void Dispose() => source!.Dispose();

    static void WriteFromTwins()
    {
        var twin = new CommandedSource();
        source!.Tick(0);
        twin.Tick(1);
        twin.Dispose();
        source.Tick(2);
    }
}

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

enum Narrow : byte
{
    Some = 200,
}

enum Wide : long
{
    Some = 1L << 40,
}

[EventSource(Name = "EpConform-Typed")]
sealed class TypedSource : EventSource
{
    const int After = 1234567;

    static readonly TypedSource log = new();
    static readonly EventSource described = new("EpConform-TypedDescribed");

    [Event(1)]
    public void Enums(DayOfWeek day, Wide wide, int after) => WriteEvent(1, day, wide, after);

    [Event(2)]
    public void Pointer(IntPtr pointer, int after) => WriteEvent(2, pointer, after);

    [Event(3)]
    public void Text(string text, int after) => WriteEvent(3, text, after);

    [Event(4)]
    public void Texts(string? first, string? second, string third) => WriteEvent(4, first, second, third);

    [Event(5)]
    public void Many(int a, int b, int c, int d, int e, int f, int g, int h, string i, string j, int after) =>
        WriteEvent(5, a, b, c, d, e, f, g, h, i, j, after);

    [Event(6)]
    public void Strings(string a, string b, string c, string d, string e, string f, string g, string h, string i, int after) =>
        WriteEvent(6, a, b, c, d, e, f, g, h, i, after);

    [Event(7)]
    public void NarrowEnum(Narrow narrow, int after) => WriteEvent(7, narrow, after);

    // No overload takes four strings, so these go through object[].
    [Event(8)]
    public void FourTexts(string? a, string? b, string? c, string d) => WriteEvent(8, a, b, c, d);

    [Event(60000)]
    public void Far(int after) => WriteEvent(60000, after);

    static void Declared()
    {
        log.Enums(DayOfWeek.Wednesday, Wide.Some, After);
        log.Pointer((IntPtr)0x1234, After);
        log.Texts(null, "", "third");
        log.Many(1, 2, 3, 4, 5, 6, 7, 8, "nine", "ten", After);
        log.Strings("a", "b", "c", "d", "e", "f", "g", "h", "i", After);
        log.Far(After);
    }

    static void WithNarrowEnum() => log.NarrowEnum(Narrow.Some, After);

    static void WithBoxedNulls() => log.FourTexts("first", null, null, "last");

    static void WithBoxedEmpties() => log.FourTexts("first", "", "", "last");

    static void WithNul() => log.Text("before\0after", After);

    static void SelfDescribing()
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
