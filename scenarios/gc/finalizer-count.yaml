format: 2
title: GCFinalizersEnd counts the objects that FinalizeObject reported, also when a finalizer is suppressed or is a thread's
rules: [RUNTIME-3]
requires: [events.gc.detail, events.type-names]
session: {providers: ["Microsoft-Windows-DotNETRuntime:gc:5"]}
steps:
  - {code: {file: finalizer-count.cs, method: "${abandon}"}, as: type}
  - {code: {file: finalizer-count.cs, method: Collect}, reply: {finalized: "${finalized}"}}
# The invariant `finalizer-count` compares the counts.
expect:
  - name: reported
    count: {of: FinalizeObject, where: {TypeID: "${type.result}"}, equals: 1}
cases:
  # One GC queues both objects, and the first finalizer to run suppresses the other.
  suppressed: {with: {abandon: AbandonPair, finalized: 1}}
  thread: {with: {abandon: AbandonThread, finalized: 0}}
