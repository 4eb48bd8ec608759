title: During a session's rundown, other threads' events are still filtered by its keywords and level
rules: [RUNDOWN-23]
requires: [events.gc, rundown.methods]
session: {providers: ["Microsoft-Windows-DotNETRuntime:gc:4"], rundown: true}
steps:
  - code: {file: keeps-the-filter.cs, method: AllocateForever, mode: background}
  - gc
expect:
  - absent: {of: GCAllocationTick, during: trace}
