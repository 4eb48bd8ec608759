title: A collection says why it ran, and how deep it went
rules: [RUNTIME-2]
requires: [events.gc]
session:
  providers: ["Microsoft-Windows-DotNETRuntime:0x1:4"]
steps:
  - gc: {mode: blocking}
  - gc: {mode: compacting}
  - gc: {generation: 1}
expect:
  - values: {of: GCStart, field: Reason, are: [Induced, InducedCompacting, Induced]}
  - name: triggers
    values: {of: GCTriggered, field: Reason, are: [Induced, InducedCompacting, Induced]}
  # The collector may go deeper than it is asked to.
  - name: depths
    values: {of: [GCStart, GCEnd], field: Depth, are: [2, 2, 2, 2, [1, 2], [1, 2]]}
