title: While a session has its rundown, other threads' events still pass its filter
rules: [RUNDOWN-23]
requires: [events.gc, rundown.methods]
session: {providers: ["Microsoft-Windows-DotNETRuntime:gc:4"], rundown: true}
steps:
  - code: {file: keeps-the-filter.cs, method: AllocateForever, mode: background}
  - gc
expect:
  - absent: {of: GCAllocationTick, during: trace}
