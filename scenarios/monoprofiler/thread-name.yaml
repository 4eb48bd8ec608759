title: Setting Thread.Name writes Mono's ThreadName event, at level 5
subjects: [threading]
rules: [MONO-14]
requires: [events.mono-profiler]
env: {MONO_DIAGNOSTICS: --diagnostic-mono-profiler=enable}
session: {providers: ["Microsoft-DotNETRuntimeMonoProfiler:threading:5"]}
steps:
  - code: {file: thread-name.cs, method: NameThread}
    as: work
expect:
  # 8 bytes of id, and 12 of name with its terminator.
  - fields: {of: ThreadName, during: work, are: {ThreadID: "${thread}", ThreadName: Größe, $size: 20, $level: 5}}
