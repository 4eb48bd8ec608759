title: SetMinThreads and SetMaxThreads write ThreadPoolMinMaxThreads, with all four limits
rules: [POOL-1]
requires: [events.pool.limits]
# 0 forces no limit. The pool's settings are given in case the target has others.
env: {DOTNET_ThreadPool_ForceMinWorkerThreads: "0", DOTNET_ThreadPool_ForceMaxWorkerThreads: "0"}
session: {providers: ["Microsoft-Windows-DotNETRuntime:threading:4"]}
steps:
  # The worker limits are given here. pool.cs sets the I/O completion limits to 5 and 77.
  - {code: {file: pool.cs, method: SetLimits, args: [3, 20]}, reply: {result: true}}
expect:
  - count:
      of: ThreadPoolMinMaxThreads
      where: {MinWorkerThreads: 3, MaxWorkerThreads: 20, MinIOCompletionThreads: 5, MaxIOCompletionThreads: 77}
      equals: 1
