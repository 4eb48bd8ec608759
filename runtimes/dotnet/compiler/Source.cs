using System.Text.RegularExpressions;

namespace EpConform.Compiler;

/// <summary>One C# file, which becomes one assembly.</summary>
sealed class Source
{
    const int MaxStemLength = 40;

    public Source(string path)
    {
        Path = path;
        Bytes = File.ReadAllBytes(path);
        UsesAspNetCore = Regex.IsMatch(File.ReadAllText(path), @"\bMicrosoft\.(AspNetCore|Extensions)\b|\bWebApplication\.");

        // docs/agent-protocol.md defines the name, because the harness must arrive at the same one.
        // The hash is FNV-1a, followed by a step that mixes its bits.
        ulong hash = 0xcbf29ce484222325;
        foreach (byte next in Bytes)
            hash = (hash ^ next) * 0x100000001b3;
        hash = (hash ^ (hash >> 32)) * 0x9e3779b97f4a7c15;
        hash ^= hash >> 32;
        string stem = string.Concat(System.IO.Path.GetFileNameWithoutExtension(path)
            .Where(letter => char.IsAsciiLetterOrDigit(letter) || letter == '-').Take(MaxStemLength));
        Name = $"{stem}_{hash:x16}";
    }

    public string Path { get; }

    public byte[] Bytes { get; }

    /// <summary>It is compiled as `dotnet new web` would.</summary>
    public bool UsesAspNetCore { get; }

    /// <summary>The assembly's name, which changes whenever the text does.</summary>
    public string Name { get; }
}
