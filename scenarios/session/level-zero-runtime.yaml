title: Level 0 means every level for the runtime's own events too
subjects: [gc]
rules: [SESSION-1]
session: {providers: ["Microsoft-Windows-DotNETRuntime:gc+exception:0"]}
cases:
  exception:
    steps: [throw]
    expect:
      - count: {of: ExceptionThrown, equals: 1}
  collection:
    requires: [events.gc]
    steps: [gc]
    expect:
      # Every GC counts, since one that an allocation causes can switch on the events of the next.
      - appears: {of: GCEnd, during: trace, field: Count, in: GCStart}
