using System.Runtime.InteropServices;

static class Self
{
    static string Os =>
        OperatingSystem.IsWindows() ? "Windows"
        : OperatingSystem.IsMacOS() ? "macOS"
        : OperatingSystem.IsLinux() ? "Linux"
        : OperatingSystem.IsAndroid() ? "Android"
        : OperatingSystem.IsIOS() ? "iOS"
        : OperatingSystem.IsTvOS() ? "tvOS"
        : OperatingSystem.IsFreeBSD() ? "FreeBSD"
        : "Unknown";

    static string Arch => RuntimeInformation.ProcessArchitecture == Architecture.Arm
        ? "arm32"
        : RuntimeInformation.ProcessArchitecture.ToString().ToLowerInvariant();

    public static object Describe() => new
    {
        // A runtime may give the path as it was typed, so only the name is sure to be in it.
        program = Path.GetFileNameWithoutExtension(Environment.ProcessPath),
        entry = Path.GetFileNameWithoutExtension(Environment.GetCommandLineArgs()[0]),
        os = Os,
        arch = Arch,
        // The protocol names only these. For the others a runtime may give the name or "Unknown".
        protocolOs = Os is "Windows" or "macOS" or "Linux" ? Os : "Unknown",
        protocolArch = Arch is "x86" or "x64" or "arm32" or "arm64" ? Arch : "Unknown",
    };
}
