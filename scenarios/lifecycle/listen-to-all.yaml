format: 2
title: An EventListener may enable every keyword of every EventSource
subjects: [eventsource, eventlistener]
rules: [LIFECYCLE-1]
requires: [libraries, threads]
steps:
  - code: {file: lifecycle.cs, method: WarmUp}
  # A listener enables every source. Its OnEventWritten does nothing, and no other thread acts.
  - code: {file: lifecycle.cs, method: Choose, args: [any-event, nothing, none]}
  - code: {file: lifecycle.cs, method: Lifecycle.Create}
  - code: {file: lifecycle.cs, method: Lifecycle.Trigger}
  - {code: {file: lifecycle.cs, method: Finish}, as: action, reply: {result: done}}
