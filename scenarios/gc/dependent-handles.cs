using System.Runtime.CompilerServices;

sealed class Key;

sealed class Value;

static class DependentHandles
{
    static readonly List<object> kept = [];
    static readonly ConditionalWeakTable<Key, Value> table = new();

    static void FillTable(int count)
    {
        for (int i = 0; i < count; i++)
        {
            var key = new Key();
            kept.Add(key);
            table.Add(key, new Value());
        }
    }
}
