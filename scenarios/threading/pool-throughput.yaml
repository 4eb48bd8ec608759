title: The thread pool reports the throughput samples that hill climbing uses
rules: [POOL-4]
requires: [events.pool.detail]
env:
  # 0 forces no limit. The pool's settings are given in case the target has others.
  DOTNET_ThreadPool_ForceMinWorkerThreads: "0"
  DOTNET_ThreadPool_ForceMaxWorkerThreads: "0"
  DOTNET_HillClimbing_Disable: "0"
session: {providers: ["Microsoft-Windows-DotNETRuntime:threading:5"]}
steps:
  # Hill climbing looks for a wave in its samples from the ninth on, and the invariants need a few of those.
  - {code: {file: pool-throughput.cs, method: QueueShortItems, args: [50]}, repeat: 500, until: {of: ThreadPoolWorkerThreadAdjustmentStats, count: 13}}
expect:
  - name: sample
    fields: {of: ThreadPoolWorkerThreadAdjustmentSample, are: {Throughput: {min: 0, max: 10000000}}}
  - name: statistics
    count: {of: ThreadPoolWorkerThreadAdjustmentStats, min: 1}
