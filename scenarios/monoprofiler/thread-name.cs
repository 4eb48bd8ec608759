static class ThreadName
{
    static void NameThread() => Thread.CurrentThread.Name = "Größe";
}
