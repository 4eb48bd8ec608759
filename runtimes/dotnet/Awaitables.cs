using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace EpConform.Agent;

/// <summary>Turns each other way in which a method can be asynchronous into a task.</summary>
static class Awaitables
{
    const DynamicallyAccessedMemberTypes Methods = DynamicallyAccessedMemberTypes.PublicMethods;

    /// <summary>Null if the value cannot be awaited.</summary>
    [DynamicDependency(Methods, typeof(ValueTask))]
    [DynamicDependency(Methods, typeof(ValueTaskAwaiter))]
    [DynamicDependency(Methods, typeof(ValueTask<>))]
    [DynamicDependency(Methods, typeof(ValueTaskAwaiter<>))]
    [DynamicDependency(Methods, typeof(TaskAwaiter))]
    [DynamicDependency(Methods, typeof(TaskAwaiter<>))]
    [DynamicDependency(Methods, typeof(ConfiguredTaskAwaitable))]
    [DynamicDependency(Methods, typeof(ConfiguredTaskAwaitable.ConfiguredTaskAwaiter))]
    [DynamicDependency(Methods, typeof(ConfiguredTaskAwaitable<>))]
    [DynamicDependency(Methods, typeof(ConfiguredTaskAwaitable<>.ConfiguredTaskAwaiter))]
    [DynamicDependency(Methods, typeof(ConfiguredValueTaskAwaitable))]
    [DynamicDependency(Methods, typeof(ConfiguredValueTaskAwaitable.ConfiguredValueTaskAwaiter))]
    [DynamicDependency(Methods, typeof(ConfiguredValueTaskAwaitable<>))]
    [DynamicDependency(Methods, typeof(ConfiguredValueTaskAwaitable<>.ConfiguredValueTaskAwaiter))]
    public static Task<object?>? ToTask(object value)
    {
        if (value.GetType().GetMethod("GetAwaiter", Type.EmptyTypes)?.Invoke(value, null) is not INotifyCompletion awaiter)
            return null;
        MethodInfo getResult = awaiter.GetType().GetMethod("GetResult", Type.EmptyTypes)!;
        var done = new TaskCompletionSource<object?>();
        void Complete()
        {
            try
            {
                done.SetResult(getResult.Invoke(awaiter, BindingFlags.DoNotWrapExceptions, null, null, null));
            }
            catch (Exception problem)
            {
                done.SetException(problem);
            }
        }
        if (awaiter.GetType().GetMethod("get_IsCompleted")?.Invoke(awaiter, null) is true)
            Complete();
        else
            awaiter.OnCompleted(Complete);
        return done.Task;
    }

    public static bool IsAsyncVoid(MethodInfo method) =>
        method.ReturnType == typeof(void) && method.IsDefined(typeof(AsyncStateMachineAttribute), inherit: false);

    public static Task RunAsyncVoid(Action start)
    {
        var context = new AsyncVoidContext();
        context.OperationStarted();
        context.Run(_ => start(), null);
        return context.Done.Task;
    }

    // An async void method reports its start, its end and its exception only to the current context.
    sealed class AsyncVoidContext : SynchronizationContext
    {
        public readonly TaskCompletionSource Done = new();
        int pending;

        public override void OperationStarted() => Interlocked.Increment(ref pending);

        public override void OperationCompleted()
        {
            if (Interlocked.Decrement(ref pending) == 0)
                Done.TrySetResult();
        }

        public override void Post(SendOrPostCallback callback, object? state)
        {
            OperationStarted();
            ThreadPool.QueueUserWorkItem(_ => Run(callback, state));
        }

        public void Run(SendOrPostCallback callback, object? state)
        {
            SynchronizationContext? outer = Current;
            SetSynchronizationContext(this);
            try
            {
                callback(state);
            }
            catch (Exception problem) when (!Done.Task.IsCompleted)
            {
                Done.TrySetException(problem);
            }
            finally
            {
                SetSynchronizationContext(outer);
                OperationCompleted();
            }
        }
    }
}
