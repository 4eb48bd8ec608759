using System.Reflection;
using System.Runtime.CompilerServices;
using Microsoft.Diagnostics.Tracing;
using Microsoft.Diagnostics.Tracing.EventPipe;
using Microsoft.Diagnostics.Tracing.Parsers;
using Microsoft.Diagnostics.Tracing.Parsers.Clr;

namespace EpConform.Oracle;

/// <summary>What is needed from TraceEvent, including two things that it does not make public.</summary>
internal static unsafe class Trace
{
    private static readonly int RecordOffset = OffsetOf(
        typeof(TraceEvent).GetField("eventRecord", BindingFlags.Instance | BindingFlags.NonPublic)!);

    /// <summary>Calls <paramref name="visit"/> once for each event, with its fields if any parser knows them.</summary>
    public static void Read(string path, Action<TraceEvent> visit)
    {
        using var source = new EventPipeEventSource(path);
        static void Ignore(TraceEvent data) { }
        source.Clr.All += Ignore;
        new ClrRundownTraceEventParser(source).All += Ignore;
        new ClrPrivateTraceEventParser(source).All += Ignore;
        new SampleProfilerTraceEventParser(source).All += Ignore;
        new UniversalSystemTraceEventParser(source).All += Ignore;
        source.Dynamic.All += Ignore;
        source.AllEvents += visit;
        source.Process();
    }

#pragma warning disable CS0618 // Discouraged, but the only time that has not been rounded.
    public static long Ticks(TraceEvent data) => data.TimeStampQPC;
#pragma warning restore CS0618

    /// <summary>
    /// The stack's addresses, as wide as the trace's pointers. TraceEvent gives stacks only after
    /// converting a whole trace, so they are taken from the Windows EVENT_RECORD that it fills in.
    /// </summary>
    public static ReadOnlySpan<byte> Stack(TraceEvent data)
    {
        const int ItemCount = 84, Items = 88, ItemSize = 16, Stack32 = 5, Stack64 = 6, MatchIdSize = 8;
        byte* record = (byte*)Unsafe.As<byte, nint>(ref Unsafe.Add(ref Unsafe.As<Fields>(data).First, RecordOffset));
        byte* item = *(byte**)(record + Items);
        for (int left = *(ushort*)(record + ItemCount); left > 0; left--, item += ItemSize)
        {
            if (*(ushort*)(item + 2) is Stack32 or Stack64)
                return new ReadOnlySpan<byte>(*(byte**)(item + 8) + MatchIdSize, *(ushort*)(item + 6) - MatchIdSize);
        }
        return [];
    }

    public static ulong Frame(ReadOnlySpan<byte> stack, int at, int pointerSize) =>
        pointerSize == 8 ? BitConverter.ToUInt64(stack[at..]) : BitConverter.ToUInt32(stack[at..]);

    // Reading the field by reflection for each event would make TraceEvent look slower than it is.
    private static int OffsetOf(FieldInfo field)
    {
        const nint Probe = 0x12345678;
        object sample = RuntimeHelpers.GetUninitializedObject(typeof(UnhandledTraceEvent));
        field.SetValue(sample, Pointer.Box((void*)Probe, field.FieldType));
        int offset = 0;
        while (Unsafe.As<byte, nint>(ref Unsafe.Add(ref Unsafe.As<Fields>(sample).First, offset)) != Probe)
            offset += sizeof(nint);
        return offset;
    }

    private sealed class Fields
    {
        public byte First = 0;
    }
}
