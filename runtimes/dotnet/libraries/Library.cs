// Compiled once for each entry of libraries.targets, with that entry's symbol.
using System.Reflection;

[assembly: AssemblyVersion("1.0.0.0")]

#if FRENCH
[assembly: AssemblyCulture("fr-FR")]
#elif GERMAN
[assembly: AssemblyCulture("de-DE")]
#elif CANADIAN
[assembly: AssemblyCulture("fr-CA")]
#elif PLUGIN
public static class Plugin
{
    public static int Use() => Leaf.Use();
}
#elif LEAF
public static class Leaf
{
    public static int Use() => 1;
}
#endif
