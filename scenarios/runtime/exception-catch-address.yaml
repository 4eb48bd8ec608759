title: ExceptionCatchStart has an address inside the catching method
subjects: [exceptions]
rules: [RUNTIME-9]
requires: [events.catch, rundown.methods]
env: {MONO_DIAGNOSTICS: --diagnostic-mono-profiler=exception}
session: {providers: ["Microsoft-Windows-DotNETRuntime:exception:4"], rundown: true}
steps:
  - throw
expect:
  - fields: {of: ExceptionCatchStart, are: {EntryEIP.$method: EpConform.Agent.Workloads.Throw}}
