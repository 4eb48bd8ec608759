format: 2
title: A very long string arrives whole, and infinite measurements or many pinned objects do not disturb other events
subjects: [eventsource, metrics, counters]
rules: [LIFECYCLE-6, LIFECYCLE-8, LIFECYCLE-9]
requires: [libraries, threads]
session:
  via: step
  providers:
    - {name: EpConform-Values, arguments: EventCounterIntervalSec=2e-2}
    - {name: System.Diagnostics.Metrics, keywords: TimeSeriesValues, arguments: "SessionId=one;Metrics=EpConform.Values;RefreshInterval=1e-1"}
    - Microsoft-Windows-DotNETRuntime:gc:4
steps:
  - code: {file: lifecycle.cs, method: WarmUp}
  # Early builds of .NET 6 and 7 give no metrics to a session that starts before the first Meter.
  - code: {file: lifecycle.cs, method: Actions.Do, args: [create-meter]}
  - start: main
# Three examples. `epconform explore` tries many more values, numbers and workloads.
cases:
  long-text:
    steps: [{code: {file: values.cs, method: Values.Write, args: [manifest, long-text]}, as: listener, reply: {result: true}, rule: LIFECYCLE-6}]
    # The last field, `after`, always holds 1234567. It reads wrong if a field before it has the wrong size.
    expect: [{rule: LIFECYCLE-6, fields: {of: EpConform-Values/Value, are: {value: {length: 30000}, after: 1234567}}}]
  infinity:
    steps: [code: {file: values.cs, method: RecordNumber, args: [histogram, Infinity]}]
    expect: [{rule: LIFECYCLE-8, count: {of: System.Diagnostics.Metrics/GaugeValuePublished, where: {instrumentName: plain}}}]
  pins:
    steps: [code: {file: process.cs, method: Strain.Pins}]
    expect: [count: {of: GCStart, where: {Reason: Induced}, equals: 3}]
