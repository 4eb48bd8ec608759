title: Each keyword of Microsoft-DotNETRuntimeMonoProfiler enables its own events and no others
rules: [MONO-6]
requires: [events.mono-profiler]
env: {MONO_DIAGNOSTICS: --diagnostic-mono-profiler=exception}
session: {providers: ["Microsoft-DotNETRuntimeMonoProfiler:${keyword}:5"]}
steps:
  - jit
  - load-type
  - load: {name: EpConform.Listed}
  - throw
  - gc
  - {sleep: {ms: 0, threads: 1}, when: [threads]}
expect:
  - fields: {of: "Microsoft-DotNETRuntimeMonoProfiler/*", are: {$id: "${ids}", $keywords: "${keyword}"}}
# The ids of each keyword's events. fixtures/catalogue/mono-profiler.events gives their names.
cases:
  gc: {with: {keyword: gc, ids: 38}}
  loader: {with: {keyword: loader, ids: {min: 20, max: 28}}}
  jit: {with: {keyword: jit, ids: [8, 9, 10, 11, 12, 13, 62]}}
  exception: {with: {keyword: exception, ids: [36, 37]}}
  threading: {requires: [threads], with: {keyword: threading, ids: {min: 57, max: 61}}}
  type-loading: {with: {keyword: typeloading, ids: {min: 14, max: 19}}}
