format: 2
title: Every event of TplEventSource has the fields that it declares
subjects: [eventsource]
rules: [LIFECYCLE-13]
requires: [libraries, threads, events.binder, events.coreclr]
# One example; `epconform explore --matrix framework-sources` has the other sources.
session:
  providers: [System.Threading.Tasks.TplEventSource]
  # Made-up values make no sense, and `loss` turns off the invariants that compare events.
  tolerate: [loss, semantic.task-values]
steps:
  - {code: {file: framework-sources.cs, method: WriteAll, args: [System.Private.CoreLib, 5, 1]}, as: faults, reply: {result: none}}
expect:
  - count: {of: System.Threading.Tasks.TplEventSource/RunningContinuation, equals: 1}
