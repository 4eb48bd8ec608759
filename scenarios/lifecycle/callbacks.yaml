format: 2
title: Counters and metrics keep working after a callback creates or disposes an EventSource, EventListener or Meter
subjects: [eventsource, counters, metrics, bridge]
rules: [LIFECYCLE-1]
requires: [libraries, threads]
# The runtime parses an interval in the current culture, and 2e-2 is the same in all.
sessions:
  main:
    via: step
    providers:
      - {name: EpConform-Lifecycle, arguments: EventCounterIntervalSec=2e-2}
      - {name: System.Diagnostics.Metrics, keywords: TimeSeriesValues, arguments: "SessionId=main;Metrics=EpConform.Lifecycle;RefreshInterval=1e-1"}
  later:
    via: step
    providers:
      - {name: EpConform-Later, arguments: EventCounterIntervalSec=2e-2}
      - {name: System.Diagnostics.Metrics, keywords: TimeSeriesValues, arguments: "SessionId=later;Metrics=EpConform.Later;RefreshInterval=1e-1"}
steps:
  - code: {file: lifecycle.cs, method: WarmUp}
  - code: {file: lifecycle.cs, method: Choose, args: "${combination}"}
  - code: {file: lifecycle.cs, method: Lifecycle.Create}
  - start: main
  - code: {file: lifecycle.cs, method: Lifecycle.Trigger}
  - {code: {file: lifecycle.cs, method: Finish}, as: action, reply: {result: done}}
  - stop: main
  - start: later
  - code: {file: lifecycle.cs, method: Later.Work}
expect:
  - {name: later-counter, count: {session: later, of: EpConform-Later/EventCounters}}
  - {name: later-metric, count: {session: later, of: System.Diagnostics.Metrics/GaugeValuePublished}}
# Four examples; `epconform explore --matrix lifecycles` has every combination.
# Each names a callback, the action inside it, and an action that another thread does meanwhile.
cases:
  source-in-counter: {with: {combination: [polling-counter, dispose-source, create-counted-source]}}
  meter-in-gauge: {with: {combination: [observable-gauge, dispose-meter, create-meter]}}
  listener-in-event: {with: {combination: [runtime-event, dispose-listener, none]}}
  source-in-finalizer: {with: {combination: [finalizer, create-counted-source, same]}}
