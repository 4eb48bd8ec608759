using System.Runtime.InteropServices;

namespace EpConform.Agent;

/// <summary>What the agent asks of the operating system itself.</summary>
static class Native
{
    const int SignalInterrupt = 2;
    const int SignalKill = 9;
    const int SignalTerminate = 15;

    const nint ControlC = 0;
    const nint ControlClose = 2;

    /// <summary>The id that traces give this thread, or 0 where we cannot tell.</summary>
    public static int CurrentThreadId()
    {
        if (OperatingSystem.IsWindows())
            return GetCurrentThreadId();
        if (OperatingSystem.IsMacOS())
            return GetAppleThreadId(0, out long id) == 0 ? (int)id : 0;
        return OperatingSystem.IsLinux() ? GetLinuxThreadId() : 0;
    }

    /// <summary>What malloc has handed out, where the C library tells: glibc does from 2.33.</summary>
    public static long? AllocatedBytes()
    {
        if (!OperatingSystem.IsLinux())
            return null;
        try
        {
            MallocInfo info = GetMallocInfo();
            return (long)(info.InUse + info.Mapped);
        }
        catch (EntryPointNotFoundException)
        {
            return null;
        }
    }

    public static void Abort()
    {
        if (OperatingSystem.IsWindows())
            RaiseFailFastException(0, 0, 0);
        else
            AbortUnix();
    }

    /// <summary>Does to this process what "sigint", "sigterm" or "sigkill" would.</summary>
    public static void Signal(string name)
    {
        if (!OperatingSystem.IsWindows())
            Kill(Environment.ProcessId, name switch { "sigterm" => SignalTerminate, "sigint" => SignalInterrupt, _ => SignalKill });
        else if (name == "sigkill")
            TerminateProcess(GetCurrentProcess(), -1);
        else
            SendControlEvent(name == "sigterm" ? ControlClose : ControlC);
    }

    // Windows delivers a console's event by starting a thread at CtrlRoutine, and so does this.
    // GenerateConsoleCtrlEvent cannot send a close, and would hit all others on the console.
    static void SendControlEvent(nint kind)
    {
        // A parent may have switched Ctrl+C off for its children.
        SetConsoleCtrlHandler(0, 0);
        CreateThread(0, 0, NativeLibrary.GetExport(NativeLibrary.Load("kernel32.dll"), "CtrlRoutine"), kind, 0, 0);
    }

    [StructLayout(LayoutKind.Sequential)]
    struct MallocInfo
    {
        public nuint Arena, FreeChunks, FastChunks, MappedChunks, Mapped, Unused, FreeInFastChunks, InUse, Free, Top;
    }

    [DllImport("libc", EntryPoint = "mallinfo2")]
    static extern MallocInfo GetMallocInfo();

    [DllImport("libc", EntryPoint = "abort")]
    static extern void AbortUnix();

    [DllImport("libc", EntryPoint = "kill")]
    static extern int Kill(int process, int signal);

    [DllImport("libc", EntryPoint = "gettid")]
    static extern int GetLinuxThreadId();

    [DllImport("libc", EntryPoint = "pthread_threadid_np")]
    static extern int GetAppleThreadId(nint thread, out long id);

    [DllImport("kernel32.dll")]
    static extern int GetCurrentThreadId();

    [DllImport("kernel32.dll")]
    static extern nint GetCurrentProcess();

    [DllImport("kernel32.dll")]
    static extern int TerminateProcess(nint process, int status);

    [DllImport("kernel32.dll")]
    static extern void RaiseFailFastException(nint record, nint context, int flags);

    [DllImport("kernel32.dll")]
    static extern int SetConsoleCtrlHandler(nint handler, int add);

    [DllImport("kernel32.dll")]
    static extern nint CreateThread(nint security, nint stack, nint start, nint argument, int flags, nint id);
}
