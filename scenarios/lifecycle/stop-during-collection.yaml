format: 2
title: A metrics session may stop while a collection of metrics creates an EventSource
subjects: [metrics]
rules: [LIFECYCLE-1]
requires: [libraries, threads]
session:
  via: step
  providers: [{name: System.Diagnostics.Metrics, keywords: TimeSeriesValues, arguments: "SessionId=one;Metrics=EpConform.Slow;RefreshInterval=1e-1"}]
  markers: false
steps:
  - code: {file: lifecycle.cs, method: Actions.Do, args: [create-meter]}
  - {start: main, as: session}
  - code: {file: deadlocks.cs, method: BeginSlowCollection}
  # `hold` sends the request without waiting for its reply.
  - ipc: {command: StopTracing, payload: [{u64: "${session.id}"}], hold: true}
  - {code: {file: deadlocks.cs, method: AwaitReturn}, as: collect, reply: {result: done}}
  - abandon: main
  # A process that has deadlocked could not exit normally.
  - exit: {how: sigkill}
exit: killed
