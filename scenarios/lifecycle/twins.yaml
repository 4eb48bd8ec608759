format: 2
title: A metrics session can tell two series with the same value apart
subjects: [metrics]
rules: [LIFECYCLE-7]
requires: [libraries, threads]
session:
  # The check below says the same, also of the series that collide on purpose.
  tolerate: [semantic.metric-series]
  providers: [{name: System.Diagnostics.Metrics, keywords: TimeSeriesValues, arguments: "SessionId=one;Metrics=EpConform.Values;RefreshInterval=1e-1"}]
steps:
  - code: {file: values.cs, method: RecordTwins, args: "${twins}"}
expect:
  - {name: told-apart, count: {of: System.Diagnostics.Metrics/CounterRateValuePublished, where: {rate: "4"}, distinct: $payload, equals: 2}}
cases:
  same-name: {with: {twins: [instrument-name, a, a]}}
  units: {with: {twins: [unit, "null", ""]}}
  null-tag: {with: {twins: [tag-value, "null", ""]}}
