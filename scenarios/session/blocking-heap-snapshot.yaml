title: With blocking buffers, a heap snapshot many times the buffer size arrives whole
subjects: [buffers, gc, heap-snapshot]
rules: [BLOCK-1]
# A writer that waits needs another thread to make room.
requires: [ipc.collect-tracing-6, threads]
session:
  via: step
  providers: ["Microsoft-Windows-DotNETRuntime:gc+type+gcheapdump+managedheapcollect+gcheapandtypenames:5"]
  buffer-mb: 1
  blocking: true
steps:
  # Keeps a linked list of that many `Node` objects alive, in the static field `retained`.
  - retain: {count: 100000}
  - start: main
  - {wait: 5, repeat: 2000, until: {of: GCEnd, count: 1, required: true}}
expect:
  - count: {of: GCBulkNode, sum: Count, min: 100000, max: 150000}
