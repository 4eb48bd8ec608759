format: 2
title: A session and an EventListener beside it receive the same events with the same values
subjects: [eventlistener, eventsource]
rules: [WITNESS-5]
requires: [libraries, threads, events.jit.detail, events.gc.detail]
# No GC may come between the start of the listener and that of the work, so generation 0 gets 64 MB.
env: {DOTNET_GCgen0size: "4000000"}
session:
  providers:
    - Microsoft-Windows-DotNETRuntime:gc+exception:5
    - System.Threading.Tasks.TplEventSource:TaskTransfer+Tasks:5
    - System.Buffers.ArrayPoolEventSource
anchors:
  - &listener {file: "${dir}/listener.facts", during: work, unmatched: facts}
  - &task {<<: *listener, during: libraries, by: [TaskID, $thread]}
  - &buffer {<<: *listener, during: libraries, by: [bufferId, $thread]}
steps:
  - code: {file: program.cs, method: Listening.WarmUp}
  # The keywords of the session: 32769 is GC and Exception, and 3 is TaskTransfer and Tasks.
  - code: {file: program.cs, method: EnableSource, args: [Microsoft-Windows-DotNETRuntime, 32769]}
  - code: {file: program.cs, method: EnableSource, args: [System.Threading.Tasks.TplEventSource, 3]}
  - code: {file: program.cs, method: EnableSource, args: [System.Buffers.ArrayPoolEventSource, 0]}
  - {code: {file: workload.cs, method: Run}, as: work}
  - {code: {file: program.cs, method: UseLibraries}, as: libraries}
  - code: {file: program.cs, method: Save, args: [listener.facts]}
# A `witness` check compares events with `facts`: values that were recorded without the trace, one per line.
# `by` pairs an event with its fact, and `unmatched` names the side that may have extra entries.
expect:
  - name: runtime
    witness:
      <<: *listener
      of: [GCStart, GCEnd, GCHeapStats, GCTriggered, GCSuspendEEBegin, GCMarkWithType, GCCreateSegment, PinObjectAtGCTime, ExceptionThrown,
           ExceptionCatchStart, ExceptionFilterStart, ExceptionFinallyStart]
      facts: Runtime
      by: [$id, $thread]
  - {name: task-scheduled, witness: {<<: *task, of: System.Threading.Tasks.TplEventSource/TaskScheduled, facts: TaskScheduled}}
  - {name: task-started, witness: {<<: *task, of: System.Threading.Tasks.TplEventSource/TaskStarted, facts: TaskStarted}}
  - {name: task-wait-begin, witness: {<<: *task, of: System.Threading.Tasks.TplEventSource/TaskWaitBegin, facts: TaskWaitBegin}}
  - {name: task-wait-end, witness: {<<: *task, of: System.Threading.Tasks.TplEventSource/TaskWaitEnd, facts: TaskWaitEnd}}
  - {name: buffer-allocated, witness: {<<: *buffer, of: System.Buffers.ArrayPoolEventSource/BufferAllocated, facts: BufferAllocated}}
  - {name: buffer-rented, witness: {<<: *buffer, of: System.Buffers.ArrayPoolEventSource/BufferRented, facts: BufferRented, by: [bufferId, bucketId, $thread]}}
  - {name: buffer-returned, witness: {<<: *buffer, of: System.Buffers.ArrayPoolEventSource/BufferReturned, facts: BufferReturned}}
