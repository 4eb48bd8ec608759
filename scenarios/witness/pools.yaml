format: 2
title: Timer, work item and ArrayPool events give the hash codes, times and sizes that the program sees
subjects: [eventsource, threading]
rules: [WITNESS-6]
requires: [libraries, threads]
session:
  providers: ["System.Diagnostics.Eventing.FrameworkEventSource:ThreadPool+ThreadTransfer:5", System.Buffers.ArrayPoolEventSource]
steps:
  - {code: {file: libraries.cs, method: QueueWorkItem}, as: item}
  - {code: {file: libraries.cs, method: FireTimer, args: [3, 70000]}, as: timer}
  # From a pool that keeps one array of each size up to 1024, it rents 1000, 1000 and 3000 bytes, and returns the first two.
  - {code: {file: libraries.cs, method: ExhaustPool}, as: arrays}
  - {code: {file: libraries.cs, method: PollSharedPool}, as: poll}
expect:
  - name: queued
    values: {of: System.Diagnostics.Eventing.FrameworkEventSource/ThreadPoolEnqueueWork, during: item, field: workID, are: ["${item.result}"]}
  - name: dequeued
    values: {of: System.Diagnostics.Eventing.FrameworkEventSource/ThreadPoolDequeueWork, during: item, field: workID, are: ["${item.result}"]}
  # Kind 1 is a timer.
  - name: timer-set
    fields:
      of: System.Diagnostics.Eventing.FrameworkEventSource/ThreadTransferSend
      during: timer
      are: {kind: 1, multiDequeues: true, intInfo1: 3, intInfo2: 70000}
  - name: timer-fired
    appears:
      of: System.Diagnostics.Eventing.FrameworkEventSource/ThreadTransferSend
      during: timer
      field: [id, kind]
      in: System.Diagnostics.Eventing.FrameworkEventSource/ThreadTransferReceive
  # An array is allocated to be pooled (0), because it is too large (1), or because the pool is exhausted (2).
  - name: arrays
    witness:
      of: System.Buffers.ArrayPoolEventSource/*
      during: arrays
      where: {poolId: "${arrays.pool}"}
      facts: Event
      by: [$name, bufferId]
      text: |
        Event: {$name: BufferAllocated, bufferId: ${arrays.pooled}, bufferSize: 1024, reason: 0}
        Event: {$name: BufferRented, bufferId: ${arrays.pooled}, bufferSize: 1024}
        Event: {$name: BufferAllocated, bufferId: ${arrays.extra}, bufferSize: 1024, bucketId: -1, reason: 2}
        Event: {$name: BufferRented, bufferId: ${arrays.extra}, bufferSize: 1024, bucketId: -1}
        Event: {$name: BufferAllocated, bufferId: ${arrays.oversized}, bufferSize: 3000, bucketId: -1, reason: 1}
        Event: {$name: BufferRented, bufferId: ${arrays.oversized}, bufferSize: 3000, bucketId: -1}
        Event: {$name: BufferReturned, bufferId: ${arrays.pooled}, bufferSize: 1024}
        Event: {$name: BufferDropped, bufferId: ${arrays.extra}, bufferSize: 1024, reason: 0}
        Event: {$name: BufferReturned, bufferId: ${arrays.extra}, bufferSize: 1024}
  - name: bucket
    appears: {of: System.Buffers.ArrayPoolEventSource/BufferDropped, during: arrays, field: bucketId, in: System.Buffers.ArrayPoolEventSource/BufferRented}
  - name: poll
    count: {of: System.Buffers.ArrayPoolEventSource/BufferTrimPoll, where: {milliseconds: {min: "${poll.before}", max: "${poll.after}"}}, min: 1}
