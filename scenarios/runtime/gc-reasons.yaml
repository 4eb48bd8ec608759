title: GC events report the reason for the GC and its generation
subjects: [gc]
rules: [RUNTIME-2]
requires: [events.gc]
session:
  providers: ["Microsoft-Windows-DotNETRuntime:gc:4"]
steps:
  - gc: {mode: blocking}
  - gc: {mode: compacting}
    as: compacting
  - gc: {generation: 1}
    as: young
anchors:
  # Any allocation may cause a GC as well.
  - &induced {Reason: {not: AllocSmall}}
expect:
  - values: {of: GCStart, where: *induced, field: Reason, are: [Induced, InducedCompacting, Induced]}
  - name: triggers
    values: {of: GCTriggered, where: *induced, field: Reason, are: [Induced, InducedCompacting, Induced]}
  - name: depths
    values: {of: [GCStart, GCEnd], during: compacting, field: Depth, are: [2, 2]}
  # The GC may collect an older generation than it is asked to.
  - name: young-depths
    values: {of: [GCStart, GCEnd], during: young, field: Depth, are: [[1, 2], [1, 2]]}
