title: A contended monitor writes MonitorContention when the wait begins, and MonitorAcquired when it ends
subjects: [threading]
rules: [MONO-10, MONO-12]
requires: [events.mono-profiler]
env: {MONO_DIAGNOSTICS: --diagnostic-mono-profiler=enable}
session: {providers: ["Microsoft-DotNETRuntimeMonoProfiler:monitor:4"]}
steps:
  # `contend` waits for a monitor that a new thread holds.
  - contend: {count: 3}
expect:
  - pairs: {start: MonitorContention, stop: MonitorAcquired, thread: agent, by: ObjectID, count: 3}
  - fields: {of: [MonitorContention, MonitorAcquired], thread: agent, are: {$frames: {min: 1}}}
    rule: MONO-12
