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
#elif HOOK
static class StartupHook
{
    public static void Initialize()
    {
        if (System.Environment.GetEnvironmentVariable("EPCONFORM_HOOK_THROWS") != null)
            throw new System.InvalidOperationException("The hook was asked to throw.");
        System.IO.File.AppendAllText("hook.txt", "ran;");
    }
}
#elif LEAF
public static class Leaf
{
    public static int Use() => 1;
}
#endif
