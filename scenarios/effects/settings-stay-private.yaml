title: A second session's level, keywords and stack setting do not affect the first session
subjects: [session, stacks]
rules: [EFFECT-4]
requires: [events.gc, ipc.collect-tracing-3]
sessions:
  watcher: {providers: ["Microsoft-Windows-DotNETRuntime:gc:4", EpConform-Agent]}
  visitor: {via: step, providers: ["Microsoft-Windows-DotNETRuntime:exception:1", "EpConform-Agent:red:1"], stacks: false}
steps:
  - start: visitor
  - {gc: {count: 1}, as: beside}
  - emit: {count: 1}
  - stop: visitor
  - {gc: {count: 1}, as: after}
  - emit: {count: 1}
expect:
  - {name: beside, count: {of: GCStart, where: {Reason: Induced}, during: beside, equals: 1}}
  - {name: after, count: {of: GCStart, where: {Reason: Induced}, during: after, equals: 1}}
  - {name: stacks, when: [knobs.stacks-by-default], count: {of: EpConform-Agent/Tick, where: {$frames: {min: 1}}, equals: 2}}
