format: 2
title: An EventListener that enables every EventSource may load an assembly in OnEventWritten
subjects: [eventsource, binder]
rules: [LIFECYCLE-1]
requires: [libraries, threads, events.binder]
steps:
  - code: {file: lifecycle.cs, method: WarmUp}
  # The callback, the action inside it, and no action on another thread.
  - code: {file: lifecycle.cs, method: Choose, args: [any-event, load-assembly, none]}
  - code: {file: lifecycle.cs, method: Lifecycle.Create}
  - code: {file: lifecycle.cs, method: Lifecycle.Trigger}
  - {code: {file: lifecycle.cs, method: Finish}, as: action, reply: {result: done}}
