title: A runtime that has UpDownCounter publishes its values
rules: [METRIC-12]
requires: [libraries.metrics.up-down, threads]
session:
  providers: [{name: System.Diagnostics.Metrics, keywords: TimeSeriesValues, arguments: "SessionId=one;Metrics=EpConform.Metrics,EpConform.Later;RefreshInterval=1e-1"}]
steps:
  - code: {file: later-instruments.cs, method: UpAndDown}
  # AwaitCollections waits for the next collection of metrics, and then for that many more.
  - {code: {file: meters.cs, method: AwaitCollections, args: [1]}, reply: {result: true}}
expect:
  - name: published
    count: {of: System.Diagnostics.Metrics/UpDownCounterRateValuePublished, distinct: instrumentName, equals: 2}
