title: An instrument whose callback throws is reported as an error, and stops no other
rules: [METRIC-7]
requires: [libraries, threads]
session: {providers: [{name: System.Diagnostics.Metrics, keywords: TimeSeriesValues, arguments: "SessionId=one;Metrics=EpConform.Metrics;RefreshInterval=1e-1"}]}
steps:
  - code: {file: meters.cs, method: AddThrowing}
  - code: {file: meters.cs, method: AddGauge, args: [later]}
  - {code: {file: meters.cs, method: AwaitCollections, args: [1]}, as: collected}
expect:
  - fields: {of: System.Diagnostics.Metrics/ObservableInstrumentCallbackError, are: {sessionId: one, errorMessage: {contains: no value}}}
  - count: {of: System.Diagnostics.Metrics/GaugeValuePublished, during: collected, where: {instrumentName: later}, min: 1}
