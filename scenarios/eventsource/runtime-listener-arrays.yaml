title: An EventListener gets the arrays in the runtime's events
subjects: [eventlistener, gc]
rules: [LISTENER-6]
requires: [libraries, events.gc.detail, threads]
steps:
  # Keyword 1 is GC, and event 204 is GCPerHeapHistory.
  - code: {file: listeners.cs, method: ListenToRuntime, args: [1, Informational]}
  - gc
  - {code: {file: listeners.cs, method: AwaitRuntimeEvent, args: [204, Values]}, as: heard, reply: {name: {starts-with: GCPerHeapHistory}, value: {not: absent}}}
