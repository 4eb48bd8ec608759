title: A heap snapshot causes one GC when its session starts, and none when another session starts or any stops
subjects: [gc, heap-snapshot, session]
rules: [EFFECT-3]
requires: [events.gc]
sessions:
  watcher: {providers: ["Microsoft-Windows-DotNETRuntime:gc:4"]}
  snapshot: {via: step, providers: ["Microsoft-Windows-DotNETRuntime:gc+managedheapcollect:4"]}
  visitor: {via: step, providers: ["Microsoft-Windows-DotNETRuntime:exception:4"]}
cases:
  alone:
    steps: [{start: snapshot}, {stop: snapshot}, {start: visitor}, {stop: visitor}]
  with-a-visitor:
    steps: [{start: snapshot}, {start: visitor}, {stop: visitor}, {stop: snapshot}]
expect:
  # GCs that an allocation causes may come at any time, and are left out.
  - count: {of: GCStart, where: {Reason: {not: [AllocSmall, AllocLarge]}}, equals: 1}
