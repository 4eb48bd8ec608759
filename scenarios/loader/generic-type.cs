sealed class Pair<TFirst, TSecond>;

static class GenericType
{
    static object Instantiate()
    {
        Type type = typeof(Pair<,>).MakeGenericType(typeof(short), typeof(Guid));
        return new { id = (ulong)(nuint)(nint)type.TypeHandle.Value };
    }
}
