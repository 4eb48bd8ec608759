title: A session that starts before the first Meter exists receives metrics, and no MultipleSessionsNotSupportedError
subjects: [startup]
rules: [METRIC-8]
requires: [libraries, threads]
session:
  via: [ipc, startup, suspended]
  providers: [{name: System.Diagnostics.Metrics, keywords: TimeSeriesValues, arguments: "SessionId=one;Metrics=EpConform.Metrics;RefreshInterval=1e-1"}]
steps:
  - code: {file: meters.cs, method: AddGauge, args: [level]}
  # AwaitCollections waits for the next collection of metrics, and then for that many more.
  - code: {file: meters.cs, method: AwaitCollections, args: [1]}
expect:
  - name: served
    count: {of: System.Diagnostics.Metrics/GaugeValuePublished, where: {sessionId: one}, min: 1}
  - name: alone
    absent: {of: System.Diagnostics.Metrics/MultipleSessionsNotSupportedError, during: trace}
