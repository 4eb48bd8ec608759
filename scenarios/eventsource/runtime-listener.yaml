title: An EventListener receives the runtime's own events, with their fields, threads and times, beside a session
subjects: [eventlistener]
rules: [LISTENER-5]
requires: [libraries, events.gc]
# Only the steps may cause a GC, so generation 0 gets 64 MB.
env:
  DOTNET_GCgen0size: "4000000"
  # 0 forces no limit. The pool's settings are given in case the target has others.
  DOTNET_ThreadPool_ForceMinWorkerThreads: "0"
  DOTNET_ThreadPool_ForceMaxWorkerThreads: "0"
  DOTNET_ThreadPool_ThreadTimeoutMs: "20000"
session: {providers: ["Microsoft-Windows-DotNETRuntime:gc:4"]}
steps:
  # The keywords are Threading, Exception and GC. Event 1 is GCStart, 80 ExceptionThrown and 50 ThreadPoolWorkerThreadStart.
  - code: {file: listeners.cs, method: ListenToRuntime, args: [0x18001, Informational]}
  - gc: {generation: 2}
  - code: {file: listeners.cs, method: AwaitRuntimeEvent, args: [1, Depth]}
    as: collection
    # `age` is the seconds since the event's TimeStamp.
    reply: {name: {starts-with: GCStart}, value: 2, age: {min: 0, max: 60}}
  - throw: {message: Größe}
  - code: {file: listeners.cs, method: AwaitRuntimeEvent, args: [80, ExceptionMessage]}
    as: exception
    reply: {value: Größe, thread: "${thread}"}
  - pool: {workers: 1}
  - {code: {file: listeners.cs, method: AwaitRuntimeEvent, args: [50, ActiveWorkerThreadCount]}, as: worker, reply: {value: 1}}
  - code: {file: listeners.cs, method: Listeners.Dispose}
  - {gc: {count: 2}, as: afterwards}
expect:
  - count: {of: GCStart, during: afterwards, where: {Reason: Induced}, equals: 2}
