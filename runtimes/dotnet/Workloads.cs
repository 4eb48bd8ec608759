using System.Diagnostics;
using System.Runtime.CompilerServices;

namespace EpConform.Agent;

/// <summary>The methods that scenarios look for in stacks. Their names are part of the protocol.</summary>
/// <remarks>NoInlining also keeps the compiler from turning their own calls into tail calls.</remarks>
static class Workloads
{
    // Tens of microseconds of work, so that few samples land in Stopwatch.GetTimestamp.
    const int SpinsPerClockRead = 50_000;

    /// <summary>A spawned writer writes this many events at full speed, and then sleeps after every LaterBurst.</summary>
    const int FirstBurst = 500_000;
    const int LaterBurst = 100;

    static uint spinResult;

    /// <summary>Calls the work from that many nested frames.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    public static void Descend(int depth, Action work)
    {
        if (depth > 1)
            Descend(depth - 1, work);
        else
            work();
    }

    /// <summary>Spins in managed code. The arithmetic is a random number generator, which the JIT cannot remove.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    public static void Burn(WorkPeriod period)
    {
        long end = period.Milliseconds == Timeout.Infinite
            ? long.MaxValue
            : Stopwatch.GetTimestamp() + period.Milliseconds * (Stopwatch.Frequency / 1000);
        uint state = 1;
        period.Begin();
        while (!period.IsOver && Stopwatch.GetTimestamp() < end)
        {
            for (int i = 0; i < SpinsPerClockRead; i++)
                state = state * 1664525 + 1013904223;
        }
        spinResult = state;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static void Sleep(WorkPeriod period)
    {
        period.Begin();
        period.WaitUntilOver();
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static void Emit(Action<int> write, int count)
    {
        for (int i = 0; i < count; i++)
            write(i);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static long Emit(WorkPeriod period)
    {
        long written = 0;
        AgentSource.Log.Tick((int)written++);
        period.Begin();
        int untilPause = FirstBurst;
        while (!period.IsOver)
        {
            AgentSource.Log.Tick((int)written++);
            if (AgentSource.Log.IsEnabled() && --untilPause == 0)
            {
                Thread.Sleep(1);
                untilPause = LaterBurst;
            }

            // A runtime that cannot interrupt running code can suspend the thread only in such a call.
            if (written % FirstBurst == 0)
                Thread.Sleep(0);
        }
        return written;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static void Throw(string message, int count)
    {
        for (int i = 0; i < count; i++)
        {
            try
            {
                throw new InvalidOperationException(message);
            }
            catch (InvalidOperationException)
            {
                // Throwing it was the work.
            }
        }
    }
}
