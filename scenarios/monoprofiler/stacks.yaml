title: Of the common events of Mono's profiler provider, only throws and allocations have a stack
subjects: [stacks]
rules: [MONO-12]
requires: [events.mono-profiler]
env: {MONO_DIAGNOSTICS: "--diagnostic-mono-profiler=exception,alloc"}
session: {providers: ["Microsoft-DotNETRuntimeMonoProfiler:gc+loader+jit+exception+gcallocation+gcfinalization+typeloading:5"], rundown: true}
steps:
  - jit
  - load: {name: EpConform.Listed}
  - throw: {depth: 2}
  - allocate: {bytes: 54321}
  - finalize
expect:
  - stack: {of: ExceptionThrow, has: ["*Workloads.Throw", "*Workloads.Descend", "*Workloads.Descend"]}
  # The interpreter has no frame to walk from when it makes an array.
  - name: allocation
    count: {of: GCAllocation, where: {$frames: {min: 1}}, min: 1}
  # Event 36 is ExceptionThrow, and 39 is GCAllocation.
  - name: the-rest
    fields: {of: "Microsoft-DotNETRuntimeMonoProfiler/*", where: {$id: {not: [36, 39]}}, are: {$frames: 0}}
