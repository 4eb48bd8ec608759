// What a project needs to start a user_events session.
using System.ComponentModel;
using System.Net.Sockets;
using System.Runtime.InteropServices;

// A user_events session (CollectTracing5). The kernel's user_events_data needs root, so the runtime is given a plain file in its place.
sealed unsafe class UserEventsSession
{
    readonly string name = Path.GetTempFileName();
    readonly NetworkStream stream;
    readonly int pid;
    public readonly string Status;
    public readonly byte[] Id;

    public UserEventsSession(int pid, int descriptors, params object?[] request)
    {
        using var file = File.OpenHandle(name, FileMode.Open, FileAccess.ReadWrite, options: FileOptions.DeleteOnClose);
        stream = (NetworkStream)Ipc.Post(this.pid = pid, 0x0206, request);
        int* rights = stackalloc int[] { 16 + 4 * descriptors, 0, 1 /* SOL_SOCKET */, 1 /* SCM_RIGHTS */, (int)file.DangerousGetHandle(), (int)file.DangerousGetHandle() };
        nint* oneByte = stackalloc nint[] { (nint)(rights + 1), 1 };
        sendmsg(stream.Socket.Handle, [0, 0, (nint)oneByte, 1, (nint)rights, descriptors > 0 ? 24 : 0, 0], 0);
        (Status, Id) = Ipc.Receive(stream);
    }

    public string Stop() => Ipc.Send(pid, 0x0201 /* StopTracing */, Id).Status;

    public void Disconnect() => stream.Dispose();

    // The server answers ProcessInfo only once it has finished the request before.
    public string Descriptor => Ipc.Send(pid, 0x0400).Status == "OK" &&
        new DirectoryInfo($"/proc/{pid}/fd").GetFileSystemInfos().Any(link => link.LinkTarget?.Contains(Path.GetFileName(name)) == true) ? "open" : "closed";

    public string Connection => stream.Socket.Poll(1_000_000, SelectMode.SelectRead) ? "closed" : "open";

    // A seccomp filter for this thread and its child processes, under which registering a tracepoint does nothing and succeeds.
    public static void LetRegistrationsSucceed()
    {
        ulong ioctl = RuntimeInformation.ProcessArchitecture == Architecture.X64 ? 16u : 29u;
        ulong* filter = stackalloc ulong[]
        {
            0x20, ioctl << 32 | 0x03000015,                   // If the call is ioctl,
            24ul << 32 | 0x20, 0xC0082A00ul << 32 | 0x01000015, // and its request is DIAG_IOCSREG,
            0x00050000ul << 32 | 6, 0x7FFF0000ul << 32 | 6,   // return 0. Allow all others.
        };
        nint* program = stackalloc nint[] { 6, (nint)filter };
        if (prctl(38 /* PR_SET_NO_NEW_PRIVS */, 1, 0, 0, 0) != 0 || prctl(22 /* PR_SET_SECCOMP */, 2, (nint)program, 0, 0) != 0)
            throw new Win32Exception();
    }

    [DllImport("libc")]
    static extern nint sendmsg(nint socket, nint[] message, int flags);

    [DllImport("libc", SetLastError = true)]
    static extern int prctl(int option, nint first, nint second, nint third, nint fourth);
}
