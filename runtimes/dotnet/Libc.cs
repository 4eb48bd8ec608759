using System.Runtime.InteropServices;

namespace EpConform.Agent;

static class Libc
{
    /// <summary>The id that traces give this thread, or 0 where we cannot tell.</summary>
    public static int CurrentThreadId() => OperatingSystem.IsLinux() ? GetThreadId() : 0;

    [DllImport("libc", EntryPoint = "abort")]
    public static extern void Abort();

    [DllImport("libc", EntryPoint = "kill")]
    public static extern int Kill(int process, int signal);

    [DllImport("libc", EntryPoint = "gettid")]
    static extern int GetThreadId();
}
