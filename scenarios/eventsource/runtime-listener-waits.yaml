title: An EventListener receives ThreadPoolIO events for registered waits
subjects: [eventlistener, threading]
rules: [LISTENER-5]
requires: [libraries, events.pool.detail]
steps:
  # The keywords are ThreadTransfer, Threading and GC. Event 64 is ThreadPoolIODequeue.
  - code: {file: listeners.cs, method: ListenToRuntime, args: [0x80010001, Verbose]}
  - code: {file: listeners.cs, method: RegisterWait}
  - {code: {file: listeners.cs, method: AwaitRuntimeEvent, args: [64, NativeOverlapped]}, as: heard, reply: {name: ThreadPoolIODequeue, value: {not: [absent, 0]}}}
