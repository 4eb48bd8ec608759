title: The four suspension events have their versions, levels and sizes, and no stacks
subjects: [gc]
rules: [SUSPEND-12]
requires: [events.suspension]
session:
  providers: ["Microsoft-Windows-DotNETRuntime:gc:4"]
steps:
  - gc: {count: 1}
anchors:
  - &quartet [GCSuspendEEBegin, GCSuspendEEEnd, GCRestartEEBegin, GCRestartEEEnd]
expect:
  - name: ids
    count: {of: *quartet, where: {$id: [9, 8, 7, 3]}, distinct: $id, equals: 4}
  - name: sizes
    fields: {of: GCSuspendEEBegin, are: {$size: 10}}
  - name: other-sizes
    fields: {of: [GCSuspendEEEnd, GCRestartEEBegin, GCRestartEEEnd], are: {$size: 2}}
  - fields: {of: *quartet, are: {$version: 1, $level: 4, $keywords: gc, $frames: 0}}
  - name: one-instance
    count: {of: *quartet, distinct: ClrInstanceID, equals: 1}
