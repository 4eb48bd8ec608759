title: UpDownCounter and Gauge report their values, and instruments and meters report their tags
rules: [METRIC-2, METRIC-10]
requires: [libraries.metrics.totals, threads]
session:
  providers: [{name: System.Diagnostics.Metrics, keywords: TimeSeriesValues, arguments: "SessionId=one;Metrics=EpConform.Metrics,EpConform.Later;RefreshInterval=1e-1"}]
anchors:
  - &up-down {of: System.Diagnostics.Metrics/UpDownCounterRateValuePublished}
steps:
  - code: {file: later-instruments.cs, method: UpAndDown}
  - code: {file: later-instruments.cs, method: TaggedInstrument}
  - {code: {file: later-instruments.cs, method: Gauge}, when: [libraries.metrics.runtime]}
  # AwaitCollections waits for the next collection of metrics, and then for that many more.
  - code: {file: meters.cs, method: AwaitCollections, args: [2]}
expect:
  - name: falls
    values: {<<: *up-down, where: {instrumentName: queue, rate: {not: "0"}}, field: rate, are: ["-4"]}
  # A collection can fall between the creation of a series and its first measurement.
  - name: stays
    order:
      mode: phases
      events:
        - {<<: *up-down, where: {instrumentName: queue, rate: "-4", value: "-4"}}
        - {<<: *up-down, where: {instrumentName: queue, rate: "0", value: "-4"}}
  # `depth` starts at 100, and falls by 3 at each collection.
  - name: observed
    count: {<<: *up-down, where: {instrumentName: depth, rate: "-3", value: "94"}, equals: 1}
  - name: gauge
    when: [libraries.metrics.runtime]
    fields: {of: System.Diagnostics.Metrics/GaugeValuePublished, where: {instrumentName: speed, lastValue: {not: ""}}, are: {lastValue: "4.5"}}
    rule: METRIC-2
  - name: tags
    fields:
      of: System.Diagnostics.Metrics/BeginInstrumentReporting
      where: {instrumentName: hits}
      are: {meterVersion: "2.0", instrumentTags: kind=test, meterTags: site=north}
