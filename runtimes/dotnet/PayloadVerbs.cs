using System.Diagnostics.Tracing;
using System.Runtime.CompilerServices;

namespace EpConform.Agent;

/// <summary>Events with every kind of field, and activity ids.</summary>
static class PayloadVerbs
{
    [MethodImpl(MethodImplOptions.NoOptimization)]
    public static Verb[] Table() =>
    [
        new("write", "event count values text length null related", Write),
        new("set-activity", "id", SetActivity),
        new("activity", "depth threads", Activity),
        new("broken-provider", "", BrokenProvider),
    ];

    const string Events = "Empty Integers Floats Scalars Text Bytes Versioned Transfer Array Nested Points Bool Decimal Dynamic";
    /// <summary>The last field of most events. It reads wrong if a field before it has the wrong size.</summary>
    const int After = 1234567;
    const int MaxFieldLength = 1_000_000;

    static PayloadSource Log => PayloadSource.Log;

    static DescribedSource Described => DescribedSource.Log;

    static Reply Write(Request request)
    {
        int count = request.Count();
        Action write = Writer(request);
        for (int i = 0; i < count; i++)
            write();
        return Reply.Ok();
    }

    static Action Writer(Request request)
    {
        string values = request.Choice("values", "pattern min max");
        int length = request.Number("length", MaxFieldLength, 0);
        bool isNull = request.Flag("null");
        string? text = isNull ? null : request.Optional("text") ?? new string('x', length);
        Guid related = request.Has("related") ? request.Id("related") : Guid.Empty;

        return request.RequiredChoice("event", Events) switch
        {
            "Empty" => () => Log.Empty(),
            "Integers" => () => WriteIntegers(values),
            "Floats" => () => WriteFloats(values),
            "Scalars" => WriteScalars,
            "Text" => () => Log.Text(text, After),
            "Bytes" => () => Log.Bytes(isNull ? null : Sequence(length, i => (byte)i)),
            "Versioned" => () => Log.Versioned(After),
            "Transfer" => () => Log.Transfer(related, After),
            "Array" => () => Described.Array(Sequence(length, i => i), After),
            "Nested" => () => Described.Nested(NumberedPoint(1), After),
            "Points" => () => Described.Points(Sequence(length, NumberedPoint), After),
            "Bool" => () => Described.Bool(true, After),
            "Decimal" => () => Described.Decimal(1.5m, After),
            _ => () => Described.Dynamic(text ?? "", After),
        };
    }

    static Point NumberedPoint(int index) => new(index, "p" + index);

    static T[] Sequence<T>(int length, Func<int, T> item)
    {
        var items = new T[length];
        for (int i = 0; i < length; i++)
            items[i] = item(i);
        return items;
    }

    static void WriteIntegers(string values)
    {
        if (values == "min")
            Log.Integers(sbyte.MinValue, 0, short.MinValue, 0, int.MinValue, 0, long.MinValue, 0);
        else if (values == "max")
            Log.Integers(sbyte.MaxValue, byte.MaxValue, short.MaxValue, ushort.MaxValue, int.MaxValue, uint.MaxValue, long.MaxValue, ulong.MaxValue);
        else
            Log.Integers(0x01, 0x01, 0x0102, 0x0102, 0x01020304, 0x01020304, 0x0102030405060708, 0x0102030405060708);
    }

    static void WriteFloats(string values)
    {
        if (values == "min")
            Log.Floats(float.MinValue, double.MinValue);
        else if (values == "max")
            Log.Floats(float.MaxValue, double.MaxValue);
        else
            Log.Floats(1.5f, -2.25);
    }

    static void WriteScalars() => Log.Scalars(
        true,
        '\u03a9',
        new Guid("01020304-0506-0708-090a-0b0c0d0e0f10"),
        new DateTime(2001, 2, 3, 4, 5, 6, DateTimeKind.Utc),
        After);

    static Reply SetActivity(Request request)
    {
        EventSource.SetCurrentThreadActivityId(request.Id("id"));
        return Reply.Ok();
    }

    static Reply Activity(Request request)
    {
        int depth = request.Number("depth", 2000, 1);
        int threads = request.Threads();
        PayloadSource log = Log;
        WorkerThreads.Run(threads, _ =>
        {
            for (int i = 0; i < depth; i++)
                log.WorkStart(i);
            log.Empty();
            for (int i = depth - 1; i >= 0; i--)
                log.WorkStop(i);
        });
        return Reply.Ok();
    }

    static Reply BrokenProvider(Request request)
    {
        BrokenSource.Log.Untraceable(new Node(null));
        return Reply.Ok();
    }
}
