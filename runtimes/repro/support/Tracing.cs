// What an exported project may need beside its steps. It gets only the members that it reaches,
// and of each #if only the branch that its steps ask for.
using System.Collections;
using System.Diagnostics;
using System.Globalization;
using System.Net.Sockets;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text;
using System.Text.RegularExpressions;
using Microsoft.Diagnostics.NETCore.Client;
using Microsoft.Diagnostics.Tracing;
using Microsoft.Diagnostics.Tracing.Etlx;
using Microsoft.Diagnostics.Tracing.Parsers.Clr;

// An EventPipe session whose trace is kept in memory.
sealed class Session
{
    readonly MemoryStream trace = new();
    readonly EventPipeSession session;
    readonly Task reading;
    public readonly ManualResetEvent MayRead = new(true);

    public Session(int pid, EventPipeProvider[] providers, bool rundown = false, int bufferMB = 64)
    {
        session = new DiagnosticsClient(pid).StartEventPipeSession(providers, rundown, bufferMB);
#if STALL
        reading = Tracing.CopyWhile(MayRead, session.EventStream, trace);
#else
        reading = session.EventStream.CopyToAsync(trace);
#endif
#if !NO_BARRIER
        new DiagnosticsClient(pid).GetProcessEnvironment(); // Once the next request is answered, the providers are on.
#endif
    }

    public void Stop() => session.Stop();

    public void Disconnect() => session.EventStream.Dispose(); // Disposing the session would stop it first.

    public byte[] TraceSoFar => trace.ToArray();

    public byte[] Trace => reading.ContinueWith(_ => trace.ToArray()).Result;
}

// A session that DiagnosticsClient cannot ask for, whose trace is kept in memory.
sealed class RawSession
{
    readonly MemoryStream trace = new();
    readonly Stream stream;
    readonly Task reading;
    readonly int pid;
    public readonly string Status;
    public readonly byte[] Id;
    public readonly ManualResetEvent MayRead = new(true);

    public RawSession(int pid, int command, params object?[] request)
    {
        (Status, Id) = Ipc.Receive(stream = Ipc.Post(this.pid = pid, command, request));
#if STALL
        reading = Tracing.CopyWhile(MayRead, stream, trace);
#else
        reading = stream.CopyToAsync(trace);
#endif
#if !NO_BARRIER
        Ipc.Send(pid, 0x0400); // Once the next request is answered, the providers are on.
#endif
    }

    public string Stop() => Ipc.Send(pid, 0x0201 /* StopTracing */, Id).Status;

    public void Disconnect() => stream.Dispose();

    public byte[] TraceSoFar => trace.ToArray();

    public byte[] Trace => reading.ContinueWith(_ => trace.ToArray()).Result;
}

// A second copy of this program, on the same runtime. It runs the lambdas that it is sent.
sealed class Target : IDisposable
{
    readonly Process process;
    public static readonly string Folder = Directory.CreateDirectory(Path.GetTempPath() + Path.GetRandomFileName()).FullName;

    public Target(params (string Name, string Value)[] environment)
    {
        string runtime = Directory.GetParent(typeof(object).Assembly.Location)!.Name, host = Environment.ProcessPath!;
        string arguments = $"{(Path.GetFileNameWithoutExtension(host) == "dotnet" ? "--fx-version " + runtime : "")} \"{typeof(Target).Assembly.Location}\" target";
#if FOLDER
        var start = new ProcessStartInfo(host, arguments) { RedirectStandardInput = true, RedirectStandardOutput = true, WorkingDirectory = Folder };
#else
        var start = new ProcessStartInfo(host, arguments) { RedirectStandardInput = true, RedirectStandardOutput = true };
#endif
        Array.ForEach(environment, variable => start.Environment[variable.Name] = variable.Value);
        process = Process.Start(start)!;
#if PAUSED
        for (bool isListening = false; !isListening && !process.HasExited; Thread.Sleep(200))
            isListening = DiagnosticsClient.GetPublishedProcesses().Contains(Id);
#endif
    }

    public int Id => process.Id;

    public void Post(Delegate step) => process.StandardInput.WriteLine(step.Method.MetadataToken);

    public string Run(Delegate step)
    {
        Post(step);
        while (process.StandardOutput.ReadLine() is string line)
            if (line.StartsWith("reply:")) return line[6..].Replace('\0', '\n');
        throw new IOException("The target process has ended.");
    }

    public int Quit()
    {
        process.StandardInput.BaseStream.Close();
        process.WaitForExit();
        return process.ExitCode;
    }

#if FOLDER
    public void Dispose()
    {
        process.Kill();
        process.WaitForExit();
        Directory.Delete(Folder, recursive: true);
    }
#else
    public void Dispose() => process.Kill();
#endif

    public static int Serve()
    {
        while (Console.ReadLine() is string token && typeof(Target).Module.ResolveMethod(int.Parse(token)) is MethodBase step)
            Console.WriteLine($"\nreply:{step.Invoke(Activator.CreateInstance(step.DeclaringType!), null)?.ToString()?.Replace('\n', '\0')}");
        return Environment.ExitCode;
    }
}

// The diagnostics IPC protocol: dotnet/diagnostics, documentation/design-docs/ipc-protocol.md.
static class Ipc
{
    public static Stream Connect(int pid)
    {
        if (OperatingSystem.IsWindows())
            return new FileStream($@"\\.\pipe\dotnet-diagnostic-{pid}", FileMode.Open, FileAccess.ReadWrite, FileShare.None, bufferSize: 0);
        var socket = new Socket(AddressFamily.Unix, SocketType.Stream, ProtocolType.Unspecified);
        socket.Connect(new UnixDomainSocketEndPoint(Directory.GetFiles(Path.GetTempPath(), $"dotnet-diagnostic-{pid}-*").MaxBy(File.GetLastWriteTime)!));
        return new NetworkStream(socket, ownsSocket: true);
    }

    public static Stream Post(int pid, int command, params object?[] fields)
    {
        byte[] payload = [.. fields.SelectMany(Encode)];
        Stream stream = Connect(pid);
        stream.Write([.. "DOTNET_IPC_V1\0"u8, .. BitConverter.GetBytes((ushort)(20 + payload.Length)), (byte)(command >> 8), (byte)command, 0, 0, .. payload]);
        return stream;
    }

    static byte[] Encode(object? field) => field switch
    {
        string text => [.. BitConverter.GetBytes(text.Length + 1), .. Encoding.Unicode.GetBytes(text + "\0")],
        ValueType => BitConverter.GetBytes(Convert.ToUInt64(field))[..(field is bool ? 1 : Marshal.SizeOf(field))],
        _ => field as byte[] ?? new byte[4], // Null is a string of length 0.
    };

    public static (string Status, byte[] Payload) Send(int pid, int command, params object?[] fields)
    {
        using Stream stream = Post(pid, command, fields);
        return Receive(stream);
    }

    public static (string Status, byte[] Payload) SendMalformed(int pid, string message)
    {
        using Stream stream = Connect(pid);
        stream.Write(Convert.FromHexString(message));
        (stream as NetworkStream)?.Socket.Shutdown(SocketShutdown.Send);
        return Receive(stream);
    }

    public static (string Status, byte[] Payload) Receive(Stream stream)
    {
        var reader = new BinaryReader(stream);
        byte[] header = reader.ReadBytes(20), payload = header.Length < 20 ? [] : reader.ReadBytes(BitConverter.ToUInt16(header, 14) - 20);
        return (header.Length < 20 ? "closed" : header[17] == 0 ? "OK" : $"0x{BitConverter.ToUInt32(payload):x8}", payload);
    }

    // One of the strings that follow each other from an offset on.
    public static string StringAt(byte[] payload, int offset, int index) => index > 0
        ? StringAt(payload, offset + 4 + 2 * BitConverter.ToInt32(payload, offset), index - 1)
        : Encoding.Unicode.GetString(payload, offset + 4, 2 * BitConverter.ToInt32(payload, offset)).TrimEnd('\0');
}

static class Tracing
{
#if STACKS
    public static List<TraceEvent> Read(byte[] trace)
    {
        string file = Path.GetTempFileName();
        File.WriteAllBytes(file, trace);
        var log = new TraceLog(TraceLog.CreateFromEventPipeDataFile(file, file + ".etlx", new() { KeepAllEvents = true }));
        File.Delete(file);
        return [.. log.Events.Select(e => e.Clone())];
    }
#else
    public static List<TraceEvent> Read(byte[] trace)
    {
        var events = new List<TraceEvent>();
        using var source = new EventPipeEventSource(new MemoryStream(trace));
#if CLR
        source.Clr.All += _ => { };
#endif
#if RUNDOWN
        new ClrRundownTraceEventParser(source).All += _ => { };
#endif
        source.Dynamic.All += _ => { };
        source.AllEvents += e => events.Add(e.Clone());
#if UNFINISHED
        try { source.Process(); }
        catch (Exception problem) { Console.WriteLine($"The trace has no end: {problem.Message}"); }
#else
        source.Process();
#endif
        return events;
    }
#endif

    public static Task CopyWhile(ManualResetEvent mayRead, Stream from, Stream to) => Task.Run(() =>
    {
        var block = new byte[4096];
        for (int size; mayRead.WaitOne() && (size = from.Read(block)) > 0;)
            to.Write(block, 0, size);
    });

    public static int LostEvents(byte[] trace)
    {
        using var source = new EventPipeEventSource(new MemoryStream(trace));
        source.Process();
        return source.EventsLost;
    }

    public static string TryReading(byte[] trace)
    {
        try { new EventPipeEventSource(new MemoryStream(trace)).Process(); }
        catch (Exception problem) { return $"{trace.Length} bytes that TraceEvent cannot read: {problem.Message}"; }
        return "a whole trace";
    }

    public static string Name(TraceEvent e) => e.EventName.Replace("/Start", "Start").Replace("/Stop", "Stop").Split('/')[0];

    // The fields of a self-describing event are inside one object without a name.
    public static IDictionary<string, object>? Described(TraceEvent e) => e.PayloadNames is [""] ? e.PayloadValue(0) as IDictionary<string, object> : null;

    public static object? Field(TraceEvent e, string name)
    {
        object? value = Described(e) is { } fields ? Member(fields, name) : e.PayloadByName(name);
        return value is Enum flags ? flags.ToString("D") : value;
    }

    public static int AfterString(TraceEvent e, int offset) => offset + 2 * (Encoding.Unicode.GetString(e.EventData()[offset..]).IndexOf('\0') + 1);

    public static object? Member(object? owner, string name) => owner is IList list
        ? list.Cast<object>().ElementAtOrDefault(int.Parse(name))
        : owner is IDictionary<string, object> fields && fields.TryGetValue(name, out object? value) ? value : null;

    // The stack's methods, innermost first.
    public static IEnumerable<string> Frames(TraceEvent e)
    {
        for (TraceCallStack? frame = e.CallStack(); frame != null; frame = frame.Caller)
            yield return frame.CodeAddress.FullMethodName.Split('(')[0];
    }

    // The bytes after the last whole record of a file whose records each give their own size.
    public static int LeftOver(byte[] file, int start, int sizeAt)
    {
        for (uint size; start + sizeAt + 4 <= file.Length && (size = BitConverter.ToUInt32(file, start + sizeAt)) > 0 && size <= file.Length - start;)
            start += (int)size;
        return file.Length - start;
    }

    public static (int Status, string Output) Tool(string program, params string[] arguments)
    {
        var start = new ProcessStartInfo(program) { RedirectStandardOutput = true, WorkingDirectory = Target.Folder };
        Array.ForEach(arguments, start.ArgumentList.Add);
        using Process tool = Process.Start(start)!;
        string output = tool.StandardOutput.ReadToEnd();
        tool.WaitForExit();
        return (tool.ExitCode, output);
    }

    public static string Id(Guid id) => id == Guid.Empty ? "0" : id.ToString();

    // As in //1/2/3, or empty if the id is not a path.
    public static string ActivityPath(TraceEvent e, Guid id) =>
        StartStopActivityComputer.IsActivityPath(id, e.ProcessID) ? Regex.Replace(StartStopActivityComputer.ActivityPathString(id, e.ProcessID), @"^/#\d+", "/").TrimEnd('/') : "";

    // Null stands for a value that the trace does not give.
    public static bool? Differ(double? one, double? other) => one == null || other == null ? null : one != other;

    public static bool? Differ(string? one, string? other) => one == null || other == null ? null : one != other;

    public static double? Real(string? text) => double.TryParse(text, NumberStyles.Float, CultureInfo.InvariantCulture, out double number) ? number : null;

    public static double? Divide(double? one, double? other) => other == 0 ? null : one / other;

    public static double? Min(double? one, double? other) => one < other || one == null ? one : other;

    public static double? Max(double? one, double? other) => one > other || one == null ? one : other;

    public static double? Abs(double? number) => number < 0 ? -number : number;

    public static object? Property(object? result, string name) => result?.GetType().GetProperty(name)?.GetValue(result);

    public static string Text(object? value) => value is bool flag ? (flag ? "true" : "false") : FormattableString.Invariant($"{(value is DateTime time ? time.ToUniversalTime().ToString("o") : value ?? "(missing)")}");

    public static decimal? Number(string text) => decimal.TryParse(text, NumberStyles.Float, CultureInfo.InvariantCulture, out decimal number) ? number : null;

    public static string Show<T>(IEnumerable<T> items) => $"[{string.Join(", ", items.Take(20))}{(items.Count() > 20 ? ", ..." : "")}]";
}
