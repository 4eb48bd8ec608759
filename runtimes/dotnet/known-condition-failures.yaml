# Failures of CoreCLR and NativeAOT that show only under a condition (docs/conditions.md).
format: 2
failures:
  - scenario: counters/interval
    condition: &comma [decimal-comma, turkish]
    checks:
      decimal-point: {values: {Payload.Series: Interval=1000, wrong: Payload.Series}}
    reason: EventCounterIntervalSec is parsed in the current culture. Where the point groups digits, as in German, 0.01 means 1 second.
    nature: defect
  - scenario: metrics/shared-session
    condition: *comma
    checks:
      disagrees: {values: {expectedRefreshInterval: "1", wrong: expectedRefreshInterval}}
    reason: The metrics provider parses RefreshInterval in the current culture. Where the point groups digits, as in German, 0.1 means 1 second.
    nature: defect
  - scenario: metrics/each-instrument
    condition: *comma
    versions: ">=8 <8.0.6"
    checks:
      histogram: {values: {quantiles: {starts-with: "0,5="}, wrong: quantiles}}
    reason: A histogram's quantiles are written in the current culture, as in 0,5=51.
    nature: defect
    link: https://github.com/dotnet/runtime/issues/98632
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
    reason: A runtime that a native host starts has no System.Runtime counters.
    nature: defect
    link: https://github.com/dotnet/runtime/issues/83935
  - scenario: runtime/heap-snapshot-again
    case: alone
    condition: other-session
    checks:
      second: {values: {count: 0}}
    reason: While another session has the runtime's provider on, a type that one snapshot named is not named again.
    nature: defect
    link: https://github.com/dotnet/diagnostics/issues/5116
