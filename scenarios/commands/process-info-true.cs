using System.Runtime.InteropServices;

static class Self
{
    public static object Describe() => new
    {
        // Windows gives the command line as it was typed, and not the program's full path.
        program = OperatingSystem.IsWindows() ? Path.GetFileNameWithoutExtension(Environment.ProcessPath) : Environment.ProcessPath,
        entry = Path.GetFileNameWithoutExtension(Environment.GetCommandLineArgs()[0]),
        os = OperatingSystem.IsWindows() ? "Windows" : OperatingSystem.IsMacOS() ? "macOS" : "Linux",
        arch = RuntimeInformation.ProcessArchitecture == Architecture.Arm ? "arm32" : RuntimeInformation.ProcessArchitecture.ToString().ToLowerInvariant(),
    };
}
