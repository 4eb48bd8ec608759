title: A second metrics session is refused while the first is running, and accepted after it stops
rules: [METRIC-8]
requires: [libraries, threads]
sessions:
  first: {via: step, providers: [{name: System.Diagnostics.Metrics, keywords: TimeSeriesValues, arguments: "SessionId=one;Metrics=EpConform.Metrics;RefreshInterval=1e-1"}]}
  rival: {via: step, providers: [{name: System.Diagnostics.Metrics, keywords: TimeSeriesValues, arguments: "SessionId=two;Metrics=EpConform.Metrics;RefreshInterval=1e-1"}]}
  later: {via: step, providers: [{name: System.Diagnostics.Metrics, keywords: TimeSeriesValues, arguments: "SessionId=three;Metrics=EpConform.Metrics;RefreshInterval=1e-1"}]}
anchors:
  - &gauges {of: System.Diagnostics.Metrics/GaugeValuePublished}
steps:
  - code: {file: meters.cs, method: AddGauge, args: [level]}
  - start: first
  - start: rival
  # AwaitCollections waits for the next collection of metrics, and then for that many more.
  - code: {file: meters.cs, method: AwaitCollections, args: [0]}
  - stop: rival
  - {code: {file: meters.cs, method: AwaitCollections, args: [1]}, as: alone}
  - stop: first
  - start: later
  - code: {file: meters.cs, method: AwaitCollections, args: [1]}
expect:
  - name: refused
    values: {of: System.Diagnostics.Metrics/MultipleSessionsNotSupportedError, session: rival, field: runningSessionId, are: [one]}
  - name: goes-on
    count: {<<: *gauges, session: first, during: alone, where: {sessionId: one}, min: 1}
  - name: served
    fields: {<<: *gauges, session: later, are: {sessionId: three}}
