using System.Runtime.InteropServices;

static class Self
{
    public static object Describe() => new
    {
        // A runtime may give the path as it was typed, so only the name is sure to be in it.
        program = Path.GetFileNameWithoutExtension(Environment.ProcessPath),
        entry = Path.GetFileNameWithoutExtension(Environment.GetCommandLineArgs()[0]),
        os = OperatingSystem.IsWindows() ? "Windows" : OperatingSystem.IsMacOS() ? "macOS" : "Linux",
        arch = RuntimeInformation.ProcessArchitecture == Architecture.Arm ? "arm32" : RuntimeInformation.ProcessArchitecture.ToString().ToLowerInvariant(),
    };
}
