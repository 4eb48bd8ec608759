title: Each thread writes ThreadStarted, ThreadStopping, ThreadStopped and ThreadExited, with one ThreadID
subjects: [threading]
rules: [MONO-9]
requires: [events.mono-profiler]
env: {MONO_DIAGNOSTICS: --diagnostic-mono-profiler=enable}
session: {providers: ["Microsoft-DotNETRuntimeMonoProfiler:threading:5"]}
steps:
  - sleep: {ms: 0, threads: 3}
expect:
  - pairs: {start: ThreadStarted, stop: ThreadStopped, by: ThreadID, count: 3}
  - order:
      events: [ThreadStarted, ThreadStopping, ThreadStopped, ThreadExited]
      mode: exact
      per: thread
