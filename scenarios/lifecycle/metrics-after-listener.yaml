format: 2
title: A metrics session works after an earlier one has stopped, although an EventListener has enabled System.Diagnostics.Metrics
subjects: [metrics]
rules: [LIFECYCLE-1]
requires: [libraries, threads]
sessions:
  first:
    via: step
    providers: [{name: System.Diagnostics.Metrics, keywords: TimeSeriesValues, arguments: "SessionId=first;Metrics=EpConform.Lifecycle;RefreshInterval=1e-1"}]
  later:
    via: step
    providers: [{name: System.Diagnostics.Metrics, keywords: TimeSeriesValues, arguments: "SessionId=later;Metrics=EpConform.Lifecycle;RefreshInterval=1e-1"}]
anchors:
  - &outcomes [System.Diagnostics.Metrics/GaugeValuePublished, System.Diagnostics.Metrics/MultipleSessionsNotSupportedError]
steps:
  - code: {file: lifecycle.cs, method: WarmUp}
  # A listener enables every source. Its OnEventWritten does nothing, and no other thread acts.
  - code: {file: lifecycle.cs, method: Choose, args: [any-event, nothing, none]}
  - code: {file: lifecycle.cs, method: Lifecycle.Create}
  - start: first
  - stop: first
  - start: later
  - {sleep: {ms: 20}, repeat: 500, until: {session: later, of: *outcomes, count: 1}}
expect:
  - {name: values, count: {session: later, of: System.Diagnostics.Metrics/GaugeValuePublished, where: {sessionId: later}}}
