# Failures of CoreCLR and NativeAOT that show only under a condition (docs/conditions.md).
format: 2
failures:
  - scenario: counters/interval
    condition: &comma [decimal-comma, turkish]
    checks:
      decimal-point: {values: {Payload.Series: Interval=1000, wrong: Payload.Series}}
    finding: counter-interval-culture
  - scenario: metrics/shared-session
    condition: *comma
    checks:
      disagrees: {values: {expectedRefreshInterval: "1", wrong: expectedRefreshInterval}}
    finding: metrics-interval-culture
  - scenario: metrics/each-instrument
    condition: *comma
    versions: ">=8 <8.0.6"
    checks:
      histogram: {values: {quantiles: {starts-with: "0,5="}, wrong: quantiles}}
    finding: quantiles-culture
  - scenario: "*"
    condition: *comma
    versions: ">=8 <8.0.6"
    checks:
      semantic.metric-values: {values: {event: HistogramValuePublished, field: quantiles, value: {starts-with: "0,5="}}}
    finding: quantiles-culture
  - scenario: counters/runtime
    condition: native-host
    versions: "<9"
    checks:
      names: &none {values: {count: 0}}
      exceptions: *none
      collections: *none
      allocated: *none
      work-items: *none
      large-objects: *none
      timers: *none
      percentages: *none
      labels: *none
    finding: native-host-counters
  - scenario: lifecycle/pinned-survivors
    condition: native-host
    versions: "<9"
    checks:
      size: *none
    finding: native-host-counters
  - scenario: runtime/heap-snapshot-again
    case: alone
    condition: other-session
    checks:
      second: {values: {count: 0}}
    finding: snapshot-type-names
  - scenario: gc/no-gc-region
    versions: ">=8"
    condition: server-gc-datas
    checks:
      semantic.gc-values: {intermittent: true, values: {event: GCHeapStats, field: FinalizationPromotedSize}}
    finding: retired-heaps-counted
