title: JitDone and ClassLoaded list generic arguments, packed in 9 bytes each
subjects: [jit]
rules: [MONO-3]
requires: [events.mono-profiler]
env: {MONO_DIAGNOSTICS: --diagnostic-mono-profiler=enable}
session: {providers: ["Microsoft-DotNETRuntimeMonoProfiler:jit+typeloading:4"]}
steps:
  - jit: {method: plain}
    as: plain
  - jit: {method: generic}
    as: generic
  - load-type: {type: plain}
  - load-type: {type: generic}
expect:
  # Without generic arguments, the payload has 24 bytes.
  - count: {of: JitDone, during: plain, where: {Count: 0, $size: 24}, min: 1}
  - count: {of: JitDone, during: generic, where: {Count: 2}, equals: 1}
  # 8 and 10 are the element types of int and long.
  - fields:
      of: JitDone
      during: generic
      where: {Count: 2}
      are: {$size: 42, Values.0.Type: 8, Values.1.Type: 10, Values.0.ClassID: {not: 0}, Values.1.ClassID: {not: 0}}
  - fields:
      of: ClassLoaded
      where: {ClassName: EpConform.Agent.PlainType}
      are: {$version: 1, Count: 0}
  - fields:
      of: ClassLoaded
      where: {ClassName: {matches: 'EpConform.Agent.GenericType.*Int32.*Int64.*'}}
      are: {$version: 1, Count: 2, Values.0.Type: 8, Values.1.Type: 10}
