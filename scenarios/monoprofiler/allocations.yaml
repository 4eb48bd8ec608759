title: Mono writes GCAllocation for each allocation, but only if MONO_DIAGNOSTICS asked for that at startup
subjects: [allocations, gc]
rules: [MONO-1, MONO-10]
requires: [events.mono-profiler]
env: {MONO_DIAGNOSTICS: "--diagnostic-mono-profiler=${word}"}
session: {providers: ["Microsoft-DotNETRuntimeMonoProfiler:gcallocation:4"]}
steps:
  - allocate: {count: 5, bytes: 54321}
expect:
  # The array's bytes, and up to 64 for its header and padding.
  - count: {of: GCAllocation, where: {ObjectSize: {min: 54321, max: 54385}}, equals: "${events}"}
cases:
  alloc: {with: {word: alloc, events: 5}}
  enable: {with: {word: enable, events: 0}}
