title: A GC reports its committed memory in a GCDynamicEvent named CommittedUsage
rules: [GC-11]
requires: [events.gc.dynamic]
session: {providers: ["Microsoft-Windows-DotNETRuntime:gc:4"]}
steps:
  - gc
expect:
  # A 16-bit version, which is 1, and five 64-bit sizes.
  - fields: {of: GCDynamicEvent, where: {Name: CommittedUsage}, are: {DataSize: {min: 42}, Data.0: 1, Data.1: 0}}
