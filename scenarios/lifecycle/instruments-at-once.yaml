format: 2
title: Two threads may create instruments at once while a metrics session is open
subjects: [metrics]
rules: [LIFECYCLE-1]
requires: [libraries, threads]
session:
  via: step
  # Without a keyword for them, the instruments write no events.
  providers: [{name: System.Diagnostics.Metrics, keywords: Messages, arguments: "SessionId=one;Metrics=EpConform.Many;RefreshInterval=1000"}]
  markers: false
steps:
  - code: {file: lifecycle.cs, method: Actions.Do, args: [create-meter]}
  - start: main
  - {code: {file: instruments.cs, method: CreateOnTwoThreads}, as: create, reply: {result: done}}
