namespace EpConform.Oracle;

internal static class Program
{
    private const string Usage = """
        usage: oracle compare TRACE < DUMP.jsonl   compare TraceEvent's reading with `epconform dump --json`
               oracle count TRACE                  print TraceEvent's totals of events and lost events
               oracle serve                        time `count TRACE` and `dump TRACE` lines from standard input
        """;

    private static int Main(string[] arguments)
    {
        switch (arguments)
        {
            case ["compare", string trace]:
                return new Comparison(Console.In).Run(trace) ? 0 : 1;
            case ["count", string trace]:
                (long events, int lost) = Timing.Count(trace);
                Console.WriteLine($"events={events} lost={lost}");
                return 0;
            case ["serve"]:
                Timing.Serve();
                return 0;
            default:
                Console.Error.WriteLine(Usage);
                return 2;
        }
    }
}
