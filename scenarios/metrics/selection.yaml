title: A session gets the meters and instruments that it names, from their creation to their disposal
rules: [METRIC-6]
requires: [libraries, threads]
session:
  providers:
    - {name: System.Diagnostics.Metrics, keywords: TimeSeriesValues+InstrumentPublishing, arguments: 'SessionId=one;Metrics=EpConform.Metrics\clock,EpConform.Metrics\wanted,EpConform.Other;RefreshInterval=1e-1'}
anchors:
  - &gauges {of: System.Diagnostics.Metrics/GaugeValuePublished}
steps:
  - code: {file: meters.cs, method: AddGauge, args: [wanted]}
  - code: {file: meters.cs, method: AddGauge, args: [unwanted]}
  - code: {file: meters.cs, method: AddOtherGauge, args: [fleeting]}
  # AwaitCollections waits for the next collection of metrics, and then for that many more.
  - code: {file: meters.cs, method: AwaitCollections, args: [1]}
  - {code: {file: meters.cs, method: DisposeOther}, as: dispose}
  - code: {file: meters.cs, method: AwaitCollections, args: [0]}
  - {code: {file: meters.cs, method: AwaitCollections, args: [1]}, as: afterwards}
expect:
  - name: listed
    values:
      of: System.Diagnostics.Metrics/InstrumentPublished
      where: {meterName: {starts-with: EpConform}, instrumentName: {not: clock}}
      field: instrumentName
      are: [wanted, unwanted, fleeting]
  - name: reported
    count: {<<: *gauges, where: {instrumentName: [wanted, fleeting]}, distinct: instrumentName, equals: 2}
  - name: left-out
    absent: {<<: *gauges, where: {instrumentName: unwanted}}
  - name: ended
    values: {of: System.Diagnostics.Metrics/EndInstrumentReporting, during: dispose, field: instrumentName, are: [fleeting]}
  - name: silent
    fields: {<<: *gauges, during: afterwards, are: {instrumentName: wanted}}
  - name: session
    fields: {of: [System.Diagnostics.Metrics/InitialInstrumentEnumerationComplete, System.Diagnostics.Metrics/InstrumentPublished,
                  System.Diagnostics.Metrics/EndInstrumentReporting], during: trace, are: {sessionId: one}}
