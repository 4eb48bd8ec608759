title: Each new thread pool worker writes ThreadPoolWorkerThreadStart on its own thread
subjects: [threading]
rules: [RUNTIME-12]
env:
  # 0 forces no limit. The pool's settings are given in case the target has others.
  DOTNET_ThreadPool_ForceMinWorkerThreads: "0"
  DOTNET_ThreadPool_ForceMaxWorkerThreads: "0"
  DOTNET_ThreadPool_ThreadTimeoutMs: "20000"
session:
  providers: ["Microsoft-Windows-DotNETRuntime:threading:4"]
steps:
  - pool: {workers: 4}
    as: first
  - pool: {workers: 4}
    as: again
expect:
  - count: {of: ThreadPoolWorkerThreadStart, during: first, thread: other, equals: 4}
  - name: one-each
    count: {of: ThreadPoolWorkerThreadStart, per: thread, equals: 1}
  - fields: {of: ThreadPoolWorkerThreadStart, are: {ActiveWorkerThreadCount: {min: 1, max: 4}, RetiredWorkerThreadCount: 0}}
  - name: reused
    absent: {of: ThreadPoolWorkerThreadStart, during: again}
