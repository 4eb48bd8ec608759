title: No payload of Mono's profiler provider ends with a ClrInstanceID
rules: [MONO-5]
requires: [events.mono-profiler]
env: {MONO_DIAGNOSTICS: --diagnostic-mono-profiler=enable}
session: {providers: ["Microsoft-DotNETRuntimeMonoProfiler:gc+jit+threading+typeloading:5"]}
steps:
  - jit: {method: plain}
  - jit: {method: broken}
  - load-type: {type: broken}
  - gc
  - {sleep: {ms: 0, threads: 1}, when: [threads]}
# Each size is that of the event's declared fields. A ClrInstanceID would add 2 bytes.
expect:
  - fields: {of: [JitBegin, JitFailed], are: {$size: 20}}
  - fields: {of: JitDone, where: {Count: 0}, are: {$size: 24}}
  - fields: {of: [ClassLoading, ClassFailed], are: {$size: 16}}
  - fields: {of: GCEvent, are: {$size: 5}}
  - fields: {of: ThreadStarted, are: {$size: 8}}
    when: [threads]
