title: Each Meter instrument writes BeginInstrumentReporting once, and then its values in every collection interval
rules: [METRIC-1, METRIC-2, METRIC-3]
requires: [libraries, threads]
session: {via: step, providers: [{name: System.Diagnostics.Metrics, keywords: TimeSeriesValues+InstrumentPublishing, arguments: "SessionId=one;Metrics=EpConform.Metrics;RefreshInterval=1e-1"}]}
anchors:
  - &begin {of: System.Diagnostics.Metrics/BeginInstrumentReporting}
  - &rates {of: System.Diagnostics.Metrics/CounterRateValuePublished}
  - &stops {of: System.Diagnostics.Metrics/CollectionStop, where: {sessionId: one}}
steps:
  # The counter gets 3 a hundred times, the histogram 1 to 100, and the observable counter rises by 7 at each collection.
  - code: {file: meters.cs, method: OneOfEach}
  - start: main
  # AwaitCollections waits for the next collection of metrics, and then for that many more.
  - {code: {file: meters.cs, method: AwaitCollections, args: [2]}, reply: {result: true}}
expect:
  # The first is the gauge `clock`, with which meters.cs waits for collections.
  - name: described
    values: {<<: *begin, field: instrumentType, are: ["ObservableGauge`1", "Counter`1", "Histogram`1", "ObservableCounter`1", "ObservableGauge`1"]}
    rule: METRIC-1
  - name: description
    fields:
      <<: *begin
      where: {instrumentName: hits}
      are: {sessionId: one, meterName: EpConform.Metrics, meterVersion: 1.2.3, unit: "{hit}", description: How many came}
    rule: METRIC-1
  - name: published
    appears:
      <<: *begin
      field: [meterName, meterVersion, instrumentName, instrumentType, unit, description]
      in: {of: System.Diagnostics.Metrics/InstrumentPublished}
    rule: METRIC-1
  - name: counter
    values: {<<: *rates, where: {instrumentName: hits, rate: {not: "0"}}, field: rate, are: ["300"]}
  - name: counter-total
    when: [libraries.metrics.totals]
    fields: {<<: *rates, where: {instrumentName: hits}, are: {value: "300"}}
  # A rate needs two observations.
  - name: observed-counter
    count: {<<: *rates, where: {instrumentName: total, rate: "7"}, min: 1}
  - name: gauge
    fields: {of: System.Diagnostics.Metrics/GaugeValuePublished, are: {instrumentName: level, lastValue: "-2.5"}}
  - name: histogram
    values:
      of: System.Diagnostics.Metrics/HistogramValuePublished
      where: {quantiles: {not: ""}}
      field: quantiles
      are: [{matches: "0\\.5=5[01];0\\.95=9[56];0\\.99=(99|100)"}]
  - name: histogram-totals
    when: [libraries.metrics.totals]
    count: {of: System.Diagnostics.Metrics/HistogramValuePublished, where: {count: 100, sum: 5050, unit: By}, equals: 1}
  # The last step ends inside the third collection, so the session may stop before that one does.
  - name: finished
    count: {<<: *stops, distinct: intervalStartTime, min: 2}
    rule: METRIC-3
  - name: bracketed
    appears:
      <<: *stops
      field: [sessionId, intervalStartTime, intervalEndTime]
      in: {of: System.Diagnostics.Metrics/CollectionStart}
      earlier: true
    rule: METRIC-3
