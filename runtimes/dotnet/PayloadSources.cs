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
    public void Bytes(byte[]? data, int after) => WriteEvent(6, new object?[] { data, after });

    [Event(7, Version = 3, Opcode = Opcodes.Custom)]
    public void Versioned(int after) => WriteEvent(7, after);

    [Event(8, Opcode = EventOpcode.Send)]
    public void Transfer(Guid relatedActivityId, int after) => WriteEventWithRelatedActivityId(8, relatedActivityId, after);

    [Event(9, ActivityOptions = EventActivityOptions.Recursive)]
    public void WorkStart(int level) => WriteEvent(9, level);

    [Event(10)]
    public void WorkStop(int level) => WriteEvent(10, level);
}

[EventSource(Name = "EpConform-Broken")]
[UnconditionalSuppressMessage("Trimming", "IL2026", Justification = "The event is never serialised.")]
sealed class BrokenSource : EventSource
{
    static BrokenSource? log;

    public static BrokenSource Log => log ??= new();

    [Event(1)]
    public void Untraceable(Node node) => WriteEvent(1, new object[] { node });
}

/// <summary>Self-describing events. Each property of a payload is a field, hence the lower case.</summary>
static class Described
{
    static EventSource? log;

    [EventData]
    public sealed record Point(int x, string label);

    [EventData]
    public sealed record ArrayPayload(int[] numbers, int after);

    [EventData]
    public sealed record NestedPayload(Point point, int after);

    [EventData]
    public sealed record PointsPayload(Point[] points, int after);

    [EventData]
    public sealed record BoolPayload(bool flag, int after);

    [EventData]
    public sealed record DecimalPayload(decimal amount, int after);

    [DynamicDependency(DynamicallyAccessedMemberTypes.PublicProperties, typeof(Point))]
    [UnconditionalSuppressMessage("Trimming", "IL2026", Justification = "Point is the only nested type.")]
    public static void Write<[DynamicallyAccessedMembers(DynamicallyAccessedMemberTypes.PublicProperties)] T>(string name, T payload)
    {
        log ??= new EventSource("EpConform-Described");
        log.Write(name, new EventSourceOptions { Level = EventLevel.Informational }, payload);
    }
}
