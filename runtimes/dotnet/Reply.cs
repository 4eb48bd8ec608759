using System.Text;

namespace EpConform.Agent;

/// <summary>One line of output.</summary>
sealed class Reply(string word)
{
    readonly StringBuilder line = new(word);

    /// <summary>Runs once the line is sent. What it returns, if it does, is the exit status.</summary>
    public Func<int>? ExitAction { get; init; }

    /// <summary>Set if this is not the answer yet. Only Embedded gets such a reply, and asks again.</summary>
    public Func<Reply>? Retry { get; init; }

    public static Reply Ok() => new("ok");

    public static Reply Unsupported(string why) => new Reply("unsupported").With("message", why);

    public Reply With(string key, bool value) => With(key, value ? "true" : "false");

    public Reply With(string key, long value) => With(key, value.ToString());

    public Reply With(string key, string value)
    {
        line.Append(' ').Append(key).Append('=');
        if (CanBeBare(value))
            line.Append(value);
        else
            AppendQuoted(value);
        return this;
    }

    public override string ToString() => line.ToString();

    static bool CanBeBare(string value)
    {
        foreach (char letter in value)
        {
            if (letter is <= ' ' or > '~' or '"' or '\\' or '=')
                return false;
        }
        return value.Length > 0;
    }

    void AppendQuoted(string value)
    {
        line.Append('"');
        foreach (char letter in value)
        {
            line.Append(letter switch
            {
                '"' => "\\\"",
                '\\' => "\\\\",
                '\n' => "\\n",
                '\r' => "\\r",
                '\t' => "\\t",
                < ' ' or > '~' => "\\u" + ((int)letter).ToString("x4"),
                _ => letter.ToString(),
            });
        }
        line.Append('"');
    }
}
