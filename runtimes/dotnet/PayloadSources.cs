using System.Diagnostics.CodeAnalysis;
using System.Diagnostics.Tracing;

namespace EpConform.Agent;

/// <summary>An event for each kind of field. The runtime, not we, turns the values into bytes.</summary>
[EventSource(Name = "EpConform-Payload")]
[UnconditionalSuppressMessage("Trimming", "IL2026", Justification = "Every argument is a primitive.")]
sealed class PayloadSource : EventSource
{
    static PayloadSource? log;

    public static PayloadSource Log => log ??= new();

    public static class Opcodes
    {
        public const EventOpcode Custom = (EventOpcode)11;
    }

    [Event(1)]
    public void Empty() => WriteEvent(1);

    [Event(2)]
    public void Integers(sbyte int8, byte uint8, short int16, ushort uint16, int int32, uint uint32, long int64, ulong uint64) =>
        WriteEvent(2, new object[] { int8, uint8, int16, uint16, int32, uint32, int64, uint64 });

    [Event(3)]
    public void Floats(float single, double @double) => WriteEvent(3, new object[] { single, @double });

    [Event(4)]
    public void Scalars(bool flag, char letter, Guid guid, DateTime time, int after) =>
        WriteEvent(4, new object[] { flag, letter, guid, time, after });

    [Event(5)]
    public void Text(string? text, int after) => WriteEvent(5, text, after);

    [Event(6)]
    public void Bytes(byte[]? data) => WriteEvent(6, data);

    [Event(7, Version = 3, Opcode = Opcodes.Custom)]
    public void Versioned(int after) => WriteEvent(7, after);

    [Event(8, Opcode = EventOpcode.Send)]
    public void Transfer(Guid relatedActivityId, int after) => WriteEventWithRelatedActivityId(8, relatedActivityId, after);

    [Event(9, ActivityOptions = EventActivityOptions.Recursive)]
    public void WorkStart(int level) => WriteEvent(9, level);

    [Event(10)]
    public void WorkStop(int level) => WriteEvent(10, level);
}

/// <summary>Cannot be enabled, because its event has a parameter of an unsupported type.</summary>
[EventSource(Name = "EpConform-Broken")]
[UnconditionalSuppressMessage("Trimming", "IL2026", Justification = "The event is never serialised.")]
sealed class BrokenSource : EventSource
{
    static BrokenSource? log;

    public static BrokenSource Log => log ??= new();

    [Event(1)]
    public void Untraceable(Node node) => WriteEvent(1, new object[] { node });
}

// Each property of these two is a field of an event, hence the lower case.
[EventData]
sealed record Point(int x, string label);

[EventData]
sealed record DynamicPayload(string text, int after);

/// <summary>Events in the self-describing format, which allows arrays and objects.</summary>
[EventSource(Name = "EpConform-Described")]
[UnconditionalSuppressMessage("Trimming", "IL2026", Justification = "Point is the only nested type, and is kept.")]
sealed class DescribedSource : EventSource
{
    static DescribedSource? log;

    [DynamicDependency(DynamicallyAccessedMemberTypes.PublicProperties, typeof(Point))]
    DescribedSource()
        : base(EventSourceSettings.EtwSelfDescribingEventFormat)
    {
    }

    public static DescribedSource Log => log ??= new();

    [Event(1)]
    public void Array(int[] numbers, int after) => WriteEvent(1, new object[] { numbers, after });

    [Event(2)]
    public void Nested(Point point, int after) => WriteEvent(2, new object[] { point, after });

    [Event(3)]
    public void Points(Point[] points, int after) => WriteEvent(3, new object[] { points, after });

    [Event(4)]
    public void Bool(bool flag, int after) => WriteEvent(4, new object[] { flag, after });

    [Event(5)]
    public void Decimal(decimal amount, int after) => WriteEvent(5, new object[] { amount, after });

    [NonEvent]
    public void Dynamic(string text, int after) =>
        Write("Dynamic", new EventSourceOptions { Level = EventLevel.Informational }, new DynamicPayload(text, after));
}
