format: 2
title: A listener may enable every keyword of every source
subjects: [eventsource, eventlistener]
rules: [LIFECYCLE-1]
requires: [libraries, threads]
steps:
  - code: {file: lifecycle.cs, method: WarmUp}
  - code: {file: lifecycle.cs, method: Choose, args: [any-event, nothing, none]}
  - code: {file: lifecycle.cs, method: Lifecycle.Create}
  - code: {file: lifecycle.cs, method: Lifecycle.Trigger}
  - {code: {file: lifecycle.cs, method: Finish}, as: action, reply: {result: done}}
