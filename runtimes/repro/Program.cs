using System.Runtime.CompilerServices;
using System.Text.Json.Nodes;
using EpConform.Compiler;

namespace EpConform.Repro;

/// <summary>`epconform-repro REQUEST ANSWER`: exports each case of one JSON file, and says in another how that went.</summary>
static class Program
{
    static int Main(string[] arguments)
    {
        try
        {
            Sdk.UseCompiler();
            File.WriteAllText(arguments[1], Answer(JsonNode.Parse(File.ReadAllText(arguments[0]))!).ToJsonString());
            return 0;
        }
        catch (Exception problem) when (problem is CompileException or IOException or UnauthorizedAccessException or System.ComponentModel.Win32Exception)
        {
            Console.Error.WriteLine(problem.Message);
            return 1;
        }
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static JsonArray Answer(JsonNode request)
    {
        var exporter = new Exporter(request);
        JsonArray answers = [];
        foreach (JsonNode @case in request.Items("cases"))
        {
            Console.Error.WriteLine($"translating and trying {@case.Text("id")}");
            answers.Add(exporter.Export(@case));
            if (answers[^1].Flag("written") && !request.Flag("wants-all"))
                break;
        }
        return answers;
    }
}
