title: MaxTimeSeries and MaxHistograms limit what is tracked, and reaching them is reported
rules: [METRIC-5]
requires: [libraries, threads]
session:
  providers:
    - {name: System.Diagnostics.Metrics, keywords: TimeSeriesValues, arguments: "SessionId=one;Metrics=EpConform.Metrics;RefreshInterval=1e-1;MaxTimeSeries=5;MaxHistograms=2"}
steps:
  # Four tag sets on a histogram, and then four on a counter.
  - code: {file: meters.cs, method: ManySeries, args: [4]}
  # AwaitCollections waits for the next collection of metrics, and then for that many more.
  - code: {file: meters.cs, method: AwaitCollections, args: [1]}
expect:
  - name: histograms
    count: {of: System.Diagnostics.Metrics/HistogramValuePublished, distinct: tags, equals: 2}
  - name: series
    count: {of: System.Diagnostics.Metrics/CounterRateValuePublished, distinct: tags, min: 1, max: 3}
  - name: told
    order: {events: [System.Diagnostics.Metrics/HistogramLimitReached, System.Diagnostics.Metrics/TimeSeriesLimitReached]}
  - name: told-whom
    fields: {of: [System.Diagnostics.Metrics/HistogramLimitReached, System.Diagnostics.Metrics/TimeSeriesLimitReached], are: {sessionId: one}}
