# Failures in the managed libraries, which CoreCLR, NativeAOT and Mono share.
format: 1
failures:
  # The DiagnosticSource bridge
  - scenario: bridge/two-sessions
    check: beside
    values: {count: 0}
    reason: The bridge has one filter, and each session that starts replaces it.
    nature: defect
    link: https://github.com/dotnet/runtime/issues/11435

  # EventCounters
  - scenario: counters/blocking-callback
    versions: "<9"
    check: deadlock
    values: {result: true}
    reason: An IncrementingPollingCounter's first callback runs under the lock that creating a provider needs.
    nature: defect
    link: https://github.com/dotnet/runtime/pull/105548
  - scenario: counters/beside-a-listener
    versions: ["<6.0.20", ">=7 <7.0.10"]
    check: listener
    values: {result: false}
    reason: When a session stops, the counters stop for a listener too.
    nature: defect
    link: https://github.com/dotnet/runtime/issues/61353
  - scenario: counters/own-interval
    check: absent
    kind: mismatch
    reason: A provider has one timer, which runs at the shortest interval that any session has asked for.
    nature: defect
    link: https://github.com/dotnet/runtime/issues/80251

  # EventSource and EventListener
  - scenario: eventsource/described-reuse
    check: [levels, keywords]
    values: {$level: 5}
    reason: Write<T> keeps the level and keywords of a name's first use.
    nature: defect
    link: https://github.com/dotnet/runtime/issues/35393
  - scenario: eventsource/described-types
    check: [time-span, nullable]
    values: {missing: after}
    reason: An event with a TimeSpan or a nullable value has no fields in its metadata.
    nature: defect
    link: https://github.com/dotnet/runtime/issues/119737
  - scenario: eventsource/narrow-enum
    check: [fields, trace.payload]
    values: {after: {not: 1234567}}
    reason: WriteEvent writes four bytes for an enum whose metadata promises one.
    nature: defect
  - scenario: eventsource/boxed-nulls
    case: nulls
    check: fields
    values: {count: 0}
    reason: An event that goes through object[] is dropped if a string is null, and an EventSourceMessage comes in its place.
    nature: defect
    link: https://github.com/dotnet/runtime/issues/102197
  - scenario: eventsource/embedded-nul
    check: [fields, trace.payload]
    values: {after: 6684769}
    reason: A string is written whole, although a reader takes its first NUL for its end. The manual warns of it.
    nature: by-design
    link: https://github.com/dotnet/runtime/issues/52025
  - scenario: eventsource/wide-activities
    versions: ">=10"
    check: [pairs, paths]
    values: {$activity: {starts-with: 0000c011-}}
    reason: A number from 11 to 255 in the low half of a byte loses its value, so those activities all get one id.
    nature: defect
  - scenario: eventsource/listener-level
    check: heard
    values: {result: Loud+Quiet}
    reason: A self-describing event goes to every listener if anyone wants it.
    nature: defect
    link: https://github.com/dotnet/runtime/issues/31927
  - scenario: eventsource/runtime-listener-waits
    versions: ">=7 <8"
    check: heard
    values: {name: nothing}
    reason: The thread pool's I/O events have no metadata, and the first of them ends the delivery to listeners.
    nature: defect
    link: https://github.com/dotnet/runtime/pull/85563
  - scenario: eventsource/listener-leaves
    versions: "<8"
    check: disables
    values: {result: 0}
    reason: Disposing a listener sends no Disable command.
    nature: defect
    link: https://github.com/dotnet/runtime/issues/56378
  - scenario: eventsource/runtime-listener-arrays
    check: heard
    values: {value: absent}
    reason: A listener gets a runtime event's fields only up to its first array.
    nature: defect
    link: https://github.com/dotnet/diagnostics/issues/1144
  - scenario: eventsource/listener-at-exit
    versions: "<9"
    check: process
    kind: crash
    reason: The listener starts a session for the other one after EventPipe has shut down.
    nature: defect
    link: https://github.com/dotnet/runtime/issues/103480

  # Metrics
  - &early-session
    scenario: metrics/number-types
    versions: ["<6.0.16", ">=7 <7.0.10"]
    check: count
    kind: mismatch
    reason: A session that is there before the first meter gets no metrics.
    nature: defect
    link: https://github.com/dotnet/runtime/pull/76965
  - {<<: *early-session, scenario: metrics/from-start-up, case: [ipc, suspended], check: served}
  - {<<: *early-session, scenario: metrics/from-start-up, case: startup, versions: ">=7 <7.0.10", check: served}
  - {<<: *early-session, scenario: metrics/limits, check: [histograms, series, told]}
  - {<<: *early-session, scenario: metrics/selection, check: [listed, reported, ended, silent]}
  - {<<: *early-session, scenario: metrics/tags, check: [series, untagged, either-order, sorted, told-apart]}
  - {<<: *early-session, scenario: metrics/throwing-callback, check: [fields, count]}
  - {<<: *early-session, scenario: metrics/up-down, check: code}
  - scenario: metrics/tags
    check: told-apart
    values: {count: 1}
    reason: Commas and equals signs in tags are not escaped, so different sets are spelt alike.
    nature: defect
    link: https://github.com/dotnet/diagnostics/issues/5935
  - scenario: metrics/up-down
    versions: "<8"
    check: published
    values: {count: 0}
    reason: Up-down counters can be created, but no event carries their values.
    nature: defect
    link: https://github.com/dotnet/runtime/issues/79916
  - scenario: metrics/runtime-meter
    versions: "<11"
    check: pool-kinds
    values: {instrumentType: "ObservableCounter`1"}
    reason: The thread pool's size and the length of its queue can fall, but are declared as counters that only rise.
    nature: defect
    link: https://github.com/dotnet/runtime/issues/126167
  - scenario: metrics/from-start-up
    case: [startup, suspended]
    versions: ">=9"
    check: alone
    kind: mismatch
    reason: A session that is there from start-up is announced twice, and the second time it is refused as its own rival.
    nature: defect
