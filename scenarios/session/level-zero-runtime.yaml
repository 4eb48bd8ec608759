title: Level 0 means every level for the runtime's own events too
rules: [SESSION-1]
session: {providers: ["Microsoft-Windows-DotNETRuntime:0x8001:0"]}
cases:
  exception:
    steps: [throw]
    expect:
      - count: {of: ExceptionThrown, equals: 1}
  collection:
    requires: [events.gc]
    steps: [gc]
    expect:
      - count: {of: GCStart, where: {Reason: Induced}, equals: 1}
