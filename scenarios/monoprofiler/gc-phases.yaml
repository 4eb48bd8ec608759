title: Mono writes a GCEvent for each of a GC's eight phases, in order, and none of CoreCLR's suspension events
subjects: [gc]
rules: [MONO-8]
requires: [events.mono-profiler]
env: {MONO_DIAGNOSTICS: --diagnostic-mono-profiler=enable}
session: {providers: ["Microsoft-DotNETRuntimeMonoProfiler:gc:4", "Microsoft-Windows-DotNETRuntime:gc:4"]}
steps:
  - gc: {generation: "${asked}"}
    reply: {collections: 1}
expect:
  # Before threads are suspended (6, 10), after that (7), GC start (0), GC end (5), before they resume (8), after that (9, 11).
  - values: {of: GCEvent, field: GCEventType, are: [6, 10, 7, 0, 5, 8, 9, 11]}
  - fields: {of: GCEvent, are: {GCGeneration: "${generation}"}}
  - absent: {of: [GCSuspendEEBegin, GCSuspendEEEnd, GCRestartEEBegin, GCRestartEEEnd]}
  - golden: {name: "monoprofiler/gc-phases-${generation}", of: GCEvent}
cases:
  nursery: {with: {asked: 0, generation: 0}}
  major: {with: {asked: 2, generation: 1}}
