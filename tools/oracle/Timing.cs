using System.Buffers;
using System.Diagnostics;
using System.Text.Json;
using Microsoft.Diagnostics.Tracing;

namespace EpConform.Oracle;

/// <summary>TraceEvent as the peer in benchmarks. One process does every run, so that it is warmed up.</summary>
internal static class Timing
{
    /// <summary>Answers each `count TRACE`, `decode TRACE` or `dump TRACE` line with its elapsed and processor milliseconds.</summary>
    public static void Serve()
    {
        while (Console.ReadLine()?.Split(' ', 2) is [string work, string path])
        {
            TimeSpan busy = Process.GetCurrentProcess().TotalProcessorTime;
            var watch = Stopwatch.StartNew();
            if (work == "dump")
                Dump(path);
            else if (work == "decode")
                Decode(path);
            else
                Count(path);
            Console.WriteLine($"{watch.Elapsed.TotalMilliseconds} {(Process.GetCurrentProcess().TotalProcessorTime - busy).TotalMilliseconds}");
        }
    }

    /// <summary>The least that TraceEvent can be asked to do: it has no parser and decodes no field.</summary>
    public static (long Events, int Lost) Count(string path)
    {
        long events = 0;
        using var source = new EventPipeEventSource(path);
        source.AllEvents += _ => events++;
        source.Process();
        return (events, source.EventsLost);
    }

    /// <summary>Takes the value of every field, and does nothing with it.</summary>
    private static void Decode(string path) => Trace.Read(path, data =>
    {
        for (int i = 0, count = data.PayloadNames.Length; i < count; i++)
            GC.KeepAlive(data.PayloadValue(i));
    });

    /// <summary>Prints to /dev/null what `dump --json` prints, as far as TraceEvent gives it.</summary>
    private static void Dump(string path)
    {
        using var output = new FileStream("/dev/null", FileMode.Open, FileAccess.Write, FileShare.ReadWrite);
        var buffer = new ArrayBufferWriter<byte>(1 << 17);
        using var writer = new Utf8JsonWriter(buffer, new JsonWriterOptions { SkipValidation = true });
        Trace.Read(path, data =>
        {
            WriteEvent(writer, data);
            writer.Flush();
            writer.Reset();
            buffer.Write("\n"u8);
            if (buffer.WrittenCount >= 1 << 16)
            {
                output.Write(buffer.WrittenSpan);
                buffer.ResetWrittenCount();
            }
        });
        output.Write(buffer.WrittenSpan);
    }

    private static void WriteEvent(Utf8JsonWriter writer, TraceEvent data)
    {
        Span<byte> digits = stackalloc byte[24];
        writer.WriteStartObject();
        writer.WriteNumber("time_ms"u8, data.TimeStampRelativeMSec);
        Trace.Ticks(data).TryFormat(digits, out int length);
        writer.WriteString("timestamp"u8, digits[..length]);
        writer.WriteString("provider"u8, data.ProviderName);
        writer.WriteString("event"u8, data.EventName);
        writer.WriteNumber("id"u8, (int)data.ID);
        writer.WriteNumber("version"u8, data.Version);
        writer.WriteNumber("level"u8, (int)data.Level);
        writer.WriteString("keywords"u8, Hex((ulong)data.Keywords, digits));
        writer.WriteNumber("opcode"u8, (int)data.Opcode);
        writer.WriteNumber("process"u8, data.ProcessID);
        writer.WriteNumber("thread"u8, data.ThreadID);
        if (data.ActivityID != Guid.Empty)
            writer.WriteString("activity"u8, data.ActivityID);
        writer.WriteStartObject("fields"u8);
        string[] names = data.PayloadNames;
        for (int i = 0; i < names.Length; i++)
            WriteField(writer, names[i], data.PayloadValue(i));
        writer.WriteEndObject();
        ReadOnlySpan<byte> stack = Trace.Stack(data);
        if (stack.Length > 0)
        {
            writer.WriteStartArray("stack"u8);
            for (int at = 0; at < stack.Length; at += data.PointerSize)
                writer.WriteStringValue(Hex(Trace.Frame(stack, at, data.PointerSize), digits));
            writer.WriteEndArray();
        }
        writer.WriteEndObject();
    }

    private static ReadOnlySpan<byte> Hex(ulong number, Span<byte> digits)
    {
        "0x"u8.CopyTo(digits);
        number.TryFormat(digits[2..], out int length, "x");
        return digits[..(length + 2)];
    }

    private static void WriteField(Utf8JsonWriter writer, string name, object? value)
    {
        switch (value)
        {
            case int number: writer.WriteNumber(name, number); break;
            case long number: writer.WriteNumber(name, number); break;
            case ulong number: writer.WriteNumber(name, number); break;
            case bool flag: writer.WriteBoolean(name, flag); break;
            default: writer.WriteString(name, value?.ToString()); break;
        }
    }
}
