title: Mono writes ClassLoaded at level 4, even for an invalid layout, and ClassLoading before it only at level 5
subjects: [loader]
rules: [MONO-4]
requires: [events.mono-profiler]
env: {MONO_DIAGNOSTICS: --diagnostic-mono-profiler=enable}
session: {providers: ["Microsoft-DotNETRuntimeMonoProfiler:typeloading:${level}"]}
steps:
  - load-type: {type: plain}
  - load-type: {type: generic}
  - load-type: {type: broken}
    reply: {loaded: false}
expect:
  - count: {of: ClassLoaded, where: {ClassName: EpConform.Agent.PlainType}, equals: 1}
  - golden:
      name: monoprofiler/class-events
      of: ClassLoaded
      where: {ClassName: {matches: 'EpConform\.Agent\.(PlainType|BrokenType|GenericType<System.*)'}}
  # The layout is looked at only after the class has loaded.
  - absent: {of: ClassFailed}
cases:
  level-4:
    with: {level: 4}
    expect:
      - absent: {of: ClassLoading}
  level-5:
    with: {level: 5}
    expect:
      - pairs: {start: ClassLoading, stop: ClassLoaded, by: ClassID}
