title: Metrics clients with SessionId=SHARED and the same settings share one session, until the last of them stops
rules: [METRIC-9]
requires: [libraries.metrics.totals, threads]
sessions:
  first:
    via: step
    providers: [{name: System.Diagnostics.Metrics, keywords: TimeSeriesValues, arguments: "SessionId=SHARED;ClientId=a;Metrics=EpConform.Metrics;RefreshInterval=0.1;MaxTimeSeries=9;MaxHistograms=9"}]
  second:
    via: step
    providers: [{name: System.Diagnostics.Metrics, keywords: TimeSeriesValues, arguments: "SessionId=SHARED;ClientId=b;Metrics=EpConform.Other;RefreshInterval=0.1;MaxTimeSeries=9;MaxHistograms=9"}]
  odd:
    via: step
    providers: [{name: System.Diagnostics.Metrics, keywords: TimeSeriesValues, arguments: "SessionId=SHARED;ClientId=c;Metrics=EpConform.Other;RefreshInterval=5;MaxTimeSeries=8;MaxHistograms=7"}]
steps:
  - code: {file: meters.cs, method: AddOtherGauge, args: [level]}
  - start: first
  - start: second
  - start: odd
  # AwaitCollections waits for the next collection of metrics, and then for that many more.
  - code: {file: meters.cs, method: AwaitCollections, args: [0]}
  - stop: odd
  - stop: first
  - {code: {file: meters.cs, method: AwaitCollections, args: [1]}, as: alone}
expect:
  - name: goes-on
    count: {of: System.Diagnostics.Metrics/GaugeValuePublished, session: second, during: alone, where: {sessionId: SHARED, meterName: EpConform.Other}, min: 1}
  - name: disagrees
    fields:
      of: System.Diagnostics.Metrics/MultipleSessionsConfiguredIncorrectlyError
      session: odd
      are: {clientId: c, expectedRefreshInterval: "0.1", actualRefreshInterval: "5", expectedMaxTimeSeries: "9", actualMaxTimeSeries: "8",
            expectedMaxHistograms: "9", actualMaxHistograms: "7"}
