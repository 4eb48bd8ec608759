format: 2
title: During a session's rundown, other threads' events are still filtered by its keywords and level
rules: [RUNDOWN-23]
requires: [events.gc, rundown.methods]
session: {providers: ["Microsoft-Windows-DotNETRuntime:gc:${level}"], rundown: true}
steps:
  - code: {file: keeps-the-filter.cs, method: AllocateForever, mode: background}
  - gc
cases:
  ipc:
    with: {level: 4}
    expect:
      - absent: {of: GCAllocationTick, during: trace}
  # Shows that the workload does write the event.
  verbose:
    with: {level: 5}
    steps:
      - {sleep: {ms: 10}, repeat: 1000, until: {of: GCAllocationTick, count: 1}}
    expect:
      - count: {of: GCAllocationTick, during: trace}
