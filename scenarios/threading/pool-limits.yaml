title: Changing the thread pool's limits reports all four of them
rules: [POOL-1]
requires: [events.pool.limits]
env: {DOTNET_ThreadPool_ForceMinWorkerThreads: "0", DOTNET_ThreadPool_ForceMaxWorkerThreads: "0"}
session: {providers: ["Microsoft-Windows-DotNETRuntime:threading:4"]}
steps:
  - {code: {file: pool.cs, method: SetLimits, args: [3, 20]}, reply: {result: true}}
expect:
  - count:
      of: ThreadPoolMinMaxThreads
      where: {MinWorkerThreads: 3, MaxWorkerThreads: 20, MinIOCompletionThreads: 5, MaxIOCompletionThreads: 77}
      equals: 1
