title: Starting a session and sending query commands causes no GC, exception or lost event
subjects: [session]
rules: [EFFECT-1]
requires: [events.gc]
sessions:
  watcher: {providers: ["Microsoft-Windows-DotNETRuntime:gc+exception:4", EpConform-Agent]}
  visitor: {via: step, providers: ["Microsoft-Windows-DotNETRuntime:default:5", EpConform-Agent], rundown: true}
steps:
  - emit: {count: 1}
  - start: visitor
  - ipc: ProcessInfo2
  - ipc: ProcessEnvironment
  - ipc: ResumeRuntime
  - emit: {count: 1}
  - stop: visitor
  - emit: {count: 1}
expect:
  # Any thread's allocation may cause a GC at any time.
  - {name: collections, absent: {of: GCStart, where: {Reason: {not: [AllocSmall, AllocLarge]}}}}
  - {name: exceptions, absent: {of: ExceptionThrown}}
  - {name: own-events, count: {of: EpConform-Agent/Tick, equals: 3}}
