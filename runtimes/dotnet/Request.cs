using System.Globalization;
using System.Runtime.CompilerServices;
using System.Text;

namespace EpConform.Agent;

/// <summary>A request that cannot be carried out as written. Its message is the answer.</summary>
sealed class RequestException(string message) : Exception(message);

/// <summary>One line of input: a verb and its keys. An accessor without a fallback requires its key.</summary>
sealed class Request
{
    readonly Dictionary<string, string> values = [];
    readonly string line;
    int position;

    [MethodImpl(MethodImplOptions.NoOptimization)]
    public Request(string line)
    {
        this.line = line.Trim();
        Verb = ReadWord(stopAtEquals: false);
        while (SkipBlanks())
        {
            string key = ReadWord(stopAtEquals: true);
            if (key.Length == 0 || !Take('='))
                throw new RequestException($"expected key=value, not '{key}'");
            string value = Take('"') ? ReadQuoted(key) : ReadWord(stopAtEquals: false);
            if (!values.TryAdd(key, value))
                throw new RequestException($"{key} is given twice");
        }
    }

    public string Verb { get; }

    [MethodImpl(MethodImplOptions.NoOptimization)]
    public void RefuseKeysOtherThan(string known)
    {
        foreach (string key in values.Keys)
        {
            if (!IsListed(known, key) && !IsListed(known, key.TrimEnd("0123456789".ToCharArray()) + "#"))
                throw new RequestException($"{Verb} has no key '{key}'");
        }
    }

    public bool Has(string key) => values.ContainsKey(key);

    public string? Optional(string key) => values.TryGetValue(key, out string? value) ? value : null;

    [MethodImpl(MethodImplOptions.NoOptimization)]
    public string Text(string key) => Optional(key) ?? throw new RequestException($"{Verb} needs the key '{key}'");

    /// <summary>The values of PREFIX1, PREFIX2 and so on, which a verb's keys list as `PREFIX#`.</summary>
    public string[] Numbered(string prefix)
    {
        var found = new List<string>();
        while (Optional(prefix + (found.Count + 1)) is string value)
            found.Add(value);
        return found.ToArray();
    }

    [MethodImpl(MethodImplOptions.NoOptimization)]
    public int Number(string key, int max)
    {
        string text = Text(key);
        if (int.TryParse(text, NumberStyles.None, null, out int number) && number <= max)
            return number;
        throw new RequestException($"{key} must be a whole number from 0 to {max}, not '{text}'");
    }

    public int Number(string key, int max, int fallback) => Has(key) ? Number(key, max) : fallback;

    /// <summary>One of the blank-separated choices. The first is the default.</summary>
    public string Choice(string key, string choices) =>
        Has(key) ? RequiredChoice(key, choices) : choices.Split(' ')[0];

    [MethodImpl(MethodImplOptions.NoOptimization)]
    public string RequiredChoice(string key, string choices)
    {
        string text = Text(key);
        if (IsListed(choices, text))
            return text;
        throw new RequestException($"{key} must be one of {choices.Replace(" ", ", ")}, not '{text}'");
    }

    public bool Flag(string key) => Choice(key, "false true") == "true";

    public Guid Id(string key)
    {
        string text = Text(key);
        if (Guid.TryParseExact(text, "D", out Guid id))
            return id;
        throw new RequestException($"{key} must be a GUID with hyphens, not '{text}'");
    }

    public int Count() => Number("count", int.MaxValue, 1);

    public int Depth() => Number("depth", 2000, 0);

    public int Threads(int fallback = 0) => Number("threads", 256, fallback);

    static bool IsListed(string words, string word) => Array.IndexOf(words.Split(' '), word) >= 0;

    bool AtBlank() => position == line.Length || line[position] is ' ' or '\t';

    bool Take(char wanted)
    {
        if (position == line.Length || line[position] != wanted)
            return false;
        position++;
        return true;
    }

    bool SkipBlanks()
    {
        while (position < line.Length && AtBlank())
            position++;
        return position < line.Length;
    }

    string ReadWord(bool stopAtEquals)
    {
        int start = position;
        while (!AtBlank() && !(stopAtEquals && line[position] == '='))
            position++;
        return line[start..position];
    }

    string ReadQuoted(string key)
    {
        var text = new StringBuilder();
        while (!Take('"'))
        {
            if (position == line.Length)
                throw new RequestException($"the value of {key} has no closing quote");
            text.Append(Take('\\') ? ReadEscape(key) : line[position++]);
        }
        if (!AtBlank())
            throw new RequestException($"the value of {key} goes on after its closing quote");
        return text.ToString();
    }

    char ReadEscape(string key)
    {
        int simple = position < line.Length ? "\\\"nrt".IndexOf(line[position]) : -1;
        if (simple >= 0)
        {
            position++;
            return "\\\"\n\r\t"[simple];
        }
        if (Take('u') && position + 4 <= line.Length &&
            ushort.TryParse(line.Substring(position, 4), NumberStyles.AllowHexSpecifier, null, out ushort unit))
        {
            position += 4;
            return (char)unit;
        }
        throw new RequestException($"the value of {key} has a bad escape");
    }
}
