format: 2
title: A listener to every source may be the first to use an assembly
subjects: [eventsource, binder]
rules: [LIFECYCLE-1]
requires: [libraries, threads, events.binder]
steps:
  - code: {file: lifecycle.cs, method: WarmUp}
  - code: {file: lifecycle.cs, method: Choose, args: [any-event, load-assembly, none]}
  - code: {file: lifecycle.cs, method: Lifecycle.Create}
  - code: {file: lifecycle.cs, method: Lifecycle.Trigger}
  - {code: {file: lifecycle.cs, method: Finish}, as: action, reply: {result: done}}
