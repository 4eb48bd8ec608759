// States of the process that a diagnostics command may meet, and workloads that stress the runtime.
using System.Runtime;
using System.Runtime.InteropServices;

static unsafe class ProcessState
{
    static void SetVariable(string name, string value) => Environment.SetEnvironmentVariable(name, value == "null" ? null : value);

    /// <summary>The share of one processor that the process uses while the program sleeps. A loaded machine can only lower it.</summary>
    static int IdlePercent()
    {
        TimeSpan before = AppDomain.CurrentDomain.MonitoringTotalProcessorTime;
        var clock = System.Diagnostics.Stopwatch.StartNew();
        Thread.Sleep(100);
        return (int)(100 * ((AppDomain.CurrentDomain.MonitoringTotalProcessorTime - before) / clock.Elapsed));
    }

    /// <summary>The sockets and files that a child process would inherit and keep open. The agent's own are pipes and devices.</summary>
    static string ListInheritable()
    {
        const int GetFlags = 1;
        string[] open = Enumerable.Range(3, 250).Where(descriptor => fcntl(descriptor, GetFlags) == 0)
            .Select(descriptor => new FileInfo($"/proc/self/fd/{descriptor}").LinkTarget ?? "")
            .Where(target => target.StartsWith("socket:") || target.StartsWith('/') && !target.StartsWith("/dev/")).ToArray();
        return open.Length > 0 ? string.Join(", ", open) : "none";
    }

    /// <summary>With a limit of 3, the process can open no file and accept no connection. Returns the limit that it had.</summary>
    static long LimitDescriptors(long limit)
    {
        int resource = OperatingSystem.IsLinux() ? 7 : 8;
        nint* limits = stackalloc nint[2];
        long before = getrlimit(resource, limits) == 0 ? limits[0] : throw new InvalidOperationException("getrlimit failed");
        limits[0] = (nint)limit;
        return setrlimit(resource, limits) == 0 ? before : throw new InvalidOperationException("setrlimit failed");
    }

    static void DeleteWorkingFolder()
    {
        string folder = Directory.CreateDirectory("deleted").FullName;
        Directory.SetCurrentDirectory(folder);
        Directory.Delete(folder);
    }

    /// <summary>As a container's seccomp profile may: execve fails in this process and its children.</summary>
    static bool ForbidPrograms()
    {
        const int NoNewPrivileges = 38, SetFilter = 1, AllThreads = 1;
        // A BPF program: load the number of the system call, return EACCES for execve, and allow any other.
        const ulong LoadNumber = 0x20, SkipUnlessEqual = 0x01000015, Return = 0x06, Allow = 0x7FFF0000, DenyAccess = 0x5000D;
        (ulong execve, int seccomp) = RuntimeInformation.ProcessArchitecture switch
        {
            Architecture.X64 => (59UL, 317),
            Architecture.Arm64 => (221UL, 277),
            _ => (0UL, 0),
        };
        if (!OperatingSystem.IsLinux() || seccomp == 0)
            return false;
        ulong* filter = stackalloc[] { LoadNumber, SkipUnlessEqual | execve << 32, Return | DenyAccess << 32, Return | Allow << 32 };
        nint* program = stackalloc[] { 4, (nint)filter };
        return prctl(NoNewPrivileges, 1, 0, 0, 0) == 0 && syscall(seccomp, SetFilter, AllThreads, (nint)program) == 0;
    }

    [DllImport("libc")]
    static extern int fcntl(int descriptor, int command);

    [DllImport("libc")]
    static extern int getrlimit(int resource, nint* limits);

    [DllImport("libc")]
    static extern int setrlimit(int resource, nint* limits);

    [DllImport("libc")]
    static extern int prctl(int option, nint second, nint third, nint fourth, nint fifth);

    [DllImport("libc")]
    static extern nint syscall(nint number, nint first, nint second, nint third);
}

static class Strain
{
    static void LargeObjects()
    {
        var kept = new byte[16][];
        for (int i = 0; i < 100; i++)
            kept[i * 7 % kept.Length] = new byte[85_000 + i * 9_973];
        GCSettings.LargeObjectHeapCompactionMode = GCLargeObjectHeapCompactionMode.CompactOnce;
        GC.Collect();
        GC.KeepAlive(kept);
    }

    static void Pins()
    {
        var handles = new List<GCHandle>();
        for (int i = 0; i < 300; i++)
        {
            handles.Add(GCHandle.Alloc(GC.AllocateArray<byte>(1 + i * 13, pinned: i % 3 == 0), GCHandleType.Pinned));
            if (i % 100 == 99)
                GC.Collect(i / 100);
        }
        handles.ForEach(handle => handle.Free());
    }

    /// <summary>Pinned survivors keep their regions in generation 0, full of holes.</summary>
    static void PinnedSurvivors()
    {
        var handles = new Queue<GCHandle>();
        for (int i = 1; i <= 24_000; i++)
        {
            var buffer = new byte[i * 7919 % 8000];
            if (i % 20 == 0)
                handles.Enqueue(GCHandle.Alloc(buffer, GCHandleType.Pinned));
            if (handles.Count > 400)
                handles.Dequeue().Free();
            if (i % 1200 > 0)
                continue;
            GC.Collect(0);
            // A counter may be polled meanwhile.
            Thread.Sleep(15);
        }
    }

    static void BackgroundCollections() => Parallel.For(0, 4, _ =>
    {
        var kept = new object[20_000];
        for (int i = 0; i < 60_000; i++)
        {
            kept[i % kept.Length] = new byte[i % 200];
            if (i % 20_000 == 19_999)
                GC.Collect(i / 20_000, GCCollectionMode.Forced, blocking: false);
        }
    });

    static void NoGCRegion()
    {
        if (GC.TryStartNoGCRegion(1 << 20))
            LargeObjects();
    }

    static void MemoryPressure()
    {
        for (int i = 0; i < 5; i++)
            GC.AddMemoryPressure(int.MaxValue);
        for (int i = 0; i < 5; i++)
            GC.RemoveMemoryPressure(int.MaxValue);
    }

    static void BlockedPool() =>
        Task.WaitAll(Enumerable.Range(0, 8).Select(_ => Task.Run(() => Task.Delay(20).Wait())).ToArray());

    static void Timers() => Task.WaitAll(Enumerable.Range(0, 300).Select(i => Task.Delay(1 + i % 20)).ToArray());

    static void Contention()
    {
        var monitor = new object();
        Parallel.For(0, 40, _ =>
        {
            lock (monitor)
                Thread.Sleep(1);
        });
    }

    static void Exceptions() => Parallel.For(0, 20, Unwind);

    static void Unwind(int depth)
    {
        try
        {
            try
            {
                throw new InvalidOperationException(new string('x', depth * 100));
            }
            finally
            {
                if (depth % 4 > 0)
                    Unwind(depth - 1);
            }
        }
        catch (InvalidOperationException problem) when (problem.Message.Length >= 0)
        {
        }
    }
}
