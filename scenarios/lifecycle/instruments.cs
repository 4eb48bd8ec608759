using System.Diagnostics.Metrics;

static class Instruments
{
    static volatile string outcome = "done";

    /// <summary>Each thread has Meters of its own, so the program shares nothing between them.</summary>
    static string CreateOnTwoThreads()
    {
        Thread[] threads = [new(Create), new(Create)];
        Array.ForEach(threads, thread => thread.Start());
        Array.ForEach(threads, thread => thread.Join());
        return outcome;
    }

    static void Create()
    {
        try
        {
            for (int i = 0; i < 3000 && outcome == "done"; i++)
            {
                using var meter = new Meter("EpConform.Many");
                meter.CreateCounter<int>("counted");
            }
        }
        catch (SystemException)
        {
            outcome = "an exception";
        }
    }
}
