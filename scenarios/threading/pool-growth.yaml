title: The thread pool reports its reason for adding a worker
rules: [POOL-3]
requires: [events.pool.detail]
# The pool begins with a worker for each processor.
env:
  DOTNET_PROCESSOR_COUNT: "1"
  DOTNET_HillClimbing_Disable: "1"
  # 0 forces no limit. The pool's settings are given in case the target has others.
  DOTNET_ThreadPool_ForceMinWorkerThreads: "0"
  DOTNET_ThreadPool_ForceMaxWorkerThreads: "0"
  DOTNET_ThreadPool_DisableStarvationDetection: "0"
  DOTNET_ThreadPool_CooperativeBlocking: "1"
  DOTNET_ThreadPool_ThreadTimeoutMs: "20000"
session: {providers: ["Microsoft-Windows-DotNETRuntime:threading:4"]}
expect:
  - count: {of: ThreadPoolWorkerThreadAdjustmentAdjustment, where: {Reason: "${reason}", NewWorkerThreadCount: 2}, min: 1}
cases:
  starvation:
    with: {reason: Starvation}
    steps: [{code: {file: pool.cs, method: OccupyWorkers, args: [2]}}]
  blocking:
    with: {reason: CooperativeBlocking}
    steps: [{code: {file: pool-growth.cs, method: BlockOnTask}}]
