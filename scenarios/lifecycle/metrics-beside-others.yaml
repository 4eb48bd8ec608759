format: 2
title: A metrics session is served although something that asks for no metrics has enabled System.Diagnostics.Metrics
subjects: [metrics]
rules: [LIFECYCLE-15]
requires: [libraries, threads]
sessions:
  main:
    via: step
    providers: [{name: System.Diagnostics.Metrics, keywords: TimeSeriesValues, arguments: "SessionId=one;Metrics=EpConform.Watched;RefreshInterval=1e-1"}]
  other: {via: step, providers: ["System.Diagnostics.Metrics:0x3:5"], markers: false}
anchors:
  - &outcomes [System.Diagnostics.Metrics/GaugeValuePublished, System.Diagnostics.Metrics/MultipleSessionsNotSupportedError]
steps:
  - code: {file: lifecycle.cs, method: WarmUp}
  - code: {file: bystanders.cs, method: Watched.Create}
  - "${other}"
  - start: main
  - {sleep: {ms: 20}, repeat: 100, until: {of: *outcomes, count: 1}}
expect:
  - {name: values, count: {of: System.Diagnostics.Metrics/GaugeValuePublished}}
cases:
  session: {with: {other: {start: other}}}
  # An exporter of EventCounters enables every source in this way.
  listener: {with: {other: {code: {file: bystanders.cs, method: Arrive, args: [System.Diagnostics.Metrics, 4, "1"]}}}}
