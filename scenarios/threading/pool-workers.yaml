title: A thread pool worker writes start, wait and stop events
rules: [POOL-2]
requires: [events.pool.detail, knobs.pool-timeout]
env:
  DOTNET_ThreadPool_ThreadTimeoutMs: "20"
  # 0 forces no limit. The pool's settings are given in case the target has others.
  DOTNET_ThreadPool_ForceMinWorkerThreads: "0"
  DOTNET_ThreadPool_ForceMaxWorkerThreads: "0"
  DOTNET_ThreadPool_ThreadsToKeepAlive: "0"
session: {providers: ["Microsoft-Windows-DotNETRuntime:threading:4"]}
steps:
  - code: {file: pool.cs, method: SetLimits, args: [3, 3]}
  - code: {file: pool.cs, method: OccupyWorkers, args: [3]}
  - {sleep: {ms: 10}, repeat: 1000, until: {of: ThreadPoolWorkerThreadStop, count: 3}}
expect:
  - pairs: {start: ThreadPoolWorkerThreadStart, stop: ThreadPoolWorkerThreadStop, count: {min: 3}, depth: 1}
  - name: counts
    fields: {of: [ThreadPoolWorkerThreadWait, ThreadPoolWorkerThreadStop], are: {ActiveWorkerThreadCount: {max: 3}, RetiredWorkerThreadCount: 0}}
  - name: waits
    appears: {of: ThreadPoolWorkerThreadStop, field: $thread, in: {of: ThreadPoolWorkerThreadWait}, earlier: true}
  - name: last
    count: {of: ThreadPoolWorkerThreadStop, where: {ActiveWorkerThreadCount: 0}, min: 1}
  - name: counted-down
    count: {of: ThreadPoolWorkerThreadStop, distinct: ActiveWorkerThreadCount, equals: 3}
