title: An observable instrument whose callback throws writes ObservableInstrumentCallbackError, and stops no other instrument
rules: [METRIC-7]
requires: [libraries, threads]
session: {providers: [{name: System.Diagnostics.Metrics, keywords: TimeSeriesValues, arguments: "SessionId=one;Metrics=EpConform.Metrics;RefreshInterval=1e-1"}]}
steps:
  - code: {file: meters.cs, method: AddThrowing}
  - code: {file: meters.cs, method: AddGauge, args: [later]}
  # AwaitCollections waits for the next collection of metrics, and then for that many more.
  - {code: {file: meters.cs, method: AwaitCollections, args: [1]}, as: collected}
expect:
  - fields: {of: System.Diagnostics.Metrics/ObservableInstrumentCallbackError, are: {sessionId: one, errorMessage: {contains: no value}}}
  - count: {of: System.Diagnostics.Metrics/GaugeValuePublished, during: collected, where: {instrumentName: later}, min: 1}
