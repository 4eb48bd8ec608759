title: With worker tracking on, the thread pool reports the most workers that were busy at once
rules: [POOL-5]
requires: [events.pool.tracking]
env:
  DOTNET_ThreadPool_EnableWorkerTracking: "1"
  # 0 forces no limit. The pool's settings are given in case the target has others.
  DOTNET_ThreadPool_ForceMinWorkerThreads: "0"
  DOTNET_ThreadPool_ForceMaxWorkerThreads: "0"
  DOTNET_ThreadPool_ThreadTimeoutMs: "20000"
session: {providers: ["Microsoft-Windows-DotNETRuntime:threading:5"]}
steps:
  - code: {file: pool.cs, method: SetLimits, args: [3, 3]}
  - code: {file: pool.cs, method: OccupyWorkers, args: [3]}
  - {sleep: {ms: 20}, repeat: 500, until: {of: ThreadPoolWorkingThreadCount, where: {Count: 3}, count: 1}}
expect:
  - count: {of: ThreadPoolWorkingThreadCount, where: {Count: 3}, min: 1}
