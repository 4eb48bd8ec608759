title: The four suspension events have their versions, levels and sizes, and no stacks
subjects: [gc]
rules: [SUSPEND-12]
requires: [events.suspension]
session:
  providers: ["Microsoft-Windows-DotNETRuntime:gc:4"]
steps:
  - gc: {count: 1}
anchors:
  - &suspension [GCSuspendEEBegin, GCSuspendEEEnd, GCRestartEEBegin, GCRestartEEEnd]
expect:
  # The ids are in the order of the list above.
  - name: ids
    count: {of: *suspension, where: {$id: [9, 8, 7, 3]}, distinct: $id, equals: 4}
  # Reason and Count have 4 bytes each, and ClrInstanceID has 2. The other events have only ClrInstanceID.
  - name: sizes
    fields: {of: GCSuspendEEBegin, are: {$size: 10}}
  - name: other-sizes
    fields: {of: [GCSuspendEEEnd, GCRestartEEBegin, GCRestartEEEnd], are: {$size: 2}}
  - fields: {of: *suspension, are: {$version: 1, $level: 4, $keywords: gc, $frames: 0}}
  - name: one-instance
    count: {of: *suspension, distinct: ClrInstanceID, equals: 1}
