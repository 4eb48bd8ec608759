using System.Reflection;

static class FrameworkAssembly
{
    static string LoadFromFramework(string name) => Assembly.Load(name).FullName!;
}
