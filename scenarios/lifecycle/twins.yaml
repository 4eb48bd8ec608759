format: 2
title: Two time series that have the same value still write different metrics events
subjects: [metrics]
rules: [LIFECYCLE-7]
requires: [libraries, threads]
session:
  via: step
  # That invariant would report the same defect as the check below.
  tolerate: [semantic.metric-series]
  providers: [{name: System.Diagnostics.Metrics, keywords: TimeSeriesValues, arguments: "SessionId=one;Metrics=EpConform.Values;RefreshInterval=1e-1"}]
steps:
  # Early builds of .NET 6 and 7 give no metrics to a session that starts before the first Meter.
  - code: {file: lifecycle.cs, method: Actions.Do, args: [create-meter]}
  - start: main
  - code: {file: values.cs, method: RecordTwins, args: "${twins}"}
expect:
  - {name: told-apart, count: {of: System.Diagnostics.Metrics/CounterRateValuePublished, where: {rate: "4"}, distinct: $payload, equals: 2}}
# Two series each record 4. A case names the property in which they may differ, and its value in each.
cases:
  same-name: {with: {twins: [instrument-name, a, a]}}
  units: {with: {twins: [unit, "null", ""]}}
  null-tag: {with: {twins: [tag-value, "null", ""]}}
