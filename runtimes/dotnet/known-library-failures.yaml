# Failures in the managed libraries, which CoreCLR, NativeAOT and Mono share.
format: 2
failures:
  # The DiagnosticSource bridge
  - scenario: bridge/two-sessions
    checks:
      beside: {values: {count: 0}}
    finding: bridge-one-filter

  # EventCounters
  - scenario: counters/blocking-callback
    versions: "<9"
    checks:
      deadlock: {values: {result: true, wrong: result}}
    finding: counter-callback-deadlock
  - scenario: counters/beside-a-listener
    versions: ["<6.0.20", ">=7 <7.0.10"]
    checks:
      listener: {values: {result: false, wrong: result}}
    finding: counters-stop-for-listener
  - scenario: counters/own-interval
    checks:
      absent: {values: {count: {min: 1, max: 500}}}
    finding: shared-counter-interval
  - scenario: counters/series
    versions: ">=11"
    checks:
      series: {values: {Payload.Series: Interval=19, wrong: Payload.Series}}
    finding: counter-series-rounds-down

  # EventSource and EventListener
  - scenario: eventsource/described-reuse
    checks:
      levels: {values: {found: "[5, 5]"}}
      keywords: {values: {found: "[0x1, 0x1]"}}
    finding: write-keeps-options
  - scenario: eventsource/described-types
    checks:
      time-span: {values: {count: 1, wrong: missing after, mismatches: 1}}
      nullable: {values: {count: 1, wrong: missing after, mismatches: 1}}
    finding: self-describing-types
  - scenario: eventsource/narrow-enum
    checks:
      fields: {values: {after: -2030043136, count: 1, wrong: after, mismatches: 1}}
      trace.payload: {kind: bad-trace, values: {count: 1}}
    finding: narrow-enum
  - scenario: eventsource/boxed-nulls
    case: nulls
    checks:
      fields: {values: {count: 0}}
    finding: boxed-null-string
  - scenario: eventsource/embedded-nul
    checks:
      fields: {values: {after: 6684769, count: 1, wrong: after, mismatches: 1}}
      trace.payload: {kind: bad-trace, values: {count: 1}}
    finding: embedded-nul
  - scenario: eventsource/wide-activities
    versions: ">=10"
    checks:
      pairs: {values: {$activity: {starts-with: 0000c011-0000-0000-0000-}, count: 4201, depth: 2, wrong: "$activity, duplicate", mismatches: 244, distinct: 1}}
      paths: {values: {found: "[//1/1/1, //1/1/10, //1/1/0, //1/1/0, //1/1/256, //1/1/4095, //1/1/4096]"}}
    finding: activity-ids
  - scenario: eventsource/listener-level
    checks:
      heard: {values: {result: Loud+Quiet, wrong: result}}
    finding: listener-level
  - scenario: eventsource/runtime-listener-waits
    versions: ">=7 <8"
    checks:
      heard: {values: {name: nothing, wrong: "name, missing value"}}
    finding: listener-io-events
  - scenario: eventsource/listener-leaves
    versions: "<8"
    checks:
      disables: {values: {result: 0, wrong: result}}
    finding: listener-no-disable
  - scenario: eventsource/runtime-listener-arrays
    checks:
      heard: {values: {value: absent, wrong: value}}
    finding: listener-arrays
  - scenario: eventsource/listener-at-exit
    versions: "<9"
    checks:
      process: {kind: crash, values: {crash: faulted, steps_done: 2}}
    finding: listener-at-exit

  # Metrics
  - &early-session
    scenario: metrics/number-types
    versions: ["<6.0.16", ">=7 <7.0.10"]
    checks:
      count: {values: {count: 0}}
    finding: metrics-before-meter
  - <<: *early-session
    scenario: metrics/from-start-up
    case: [ipc, suspended]
    checks:
      served: {values: {count: 0}}
  - <<: *early-session
    scenario: metrics/from-start-up
    case: startup
    versions: ">=7 <7.0.10"
    checks:
      served: {values: {count: 0}}
  - <<: *early-session
    scenario: metrics/limits
    checks:
      histograms: {values: {count: 0}}
      series: {values: {count: 0}}
      told: {values: {count: 0}}
      told-whom: {values: {count: 0}}
  - <<: *early-session
    scenario: metrics/selection
    checks:
      listed: {values: {count: 0}}
      reported: {values: {count: 0}}
      ended: {values: {count: 0}}
      silent: {values: {count: 0}}
      session: {values: {count: 0}}
  - <<: *early-session
    scenario: metrics/tags
    checks:
      series: {values: {count: 0}}
      untagged: {values: {count: 0}}
      either-order: {values: {count: 0}}
      sorted: {values: {count: 0}}
      told-apart: {values: {count: 0}}
  - <<: *early-session
    scenario: metrics/throwing-callback
    checks:
      fields: {values: {count: 0}}
      count: {values: {count: 0}}
  - <<: *early-session
    scenario: metrics/up-down
    checks:
      code: {values: {result: false, wrong: result}}
  - scenario: metrics/tags
    checks:
      told-apart: {values: {count: 1}}
    finding: tags-not-escaped
  - scenario: metrics/up-down
    versions: "<8"
    checks:
      published: {values: {count: 0}}
    finding: up-down-counters
  - scenario: metrics/runtime-meter
    versions: "<11"
    checks:
      pool-kinds: {values: {instrumentType: "ObservableCounter`1", count: 2, wrong: instrumentType, mismatches: 2, distinct: 1}}
    finding: pool-instrument-kinds
  - scenario: metrics/from-start-up
    case: [startup, suspended]
    versions: ">=9"
    checks:
      alone: {values: {count: 1}}
    finding: metrics-from-startup

  # Semantic invariants
  - scenario: "*"
    versions: ">=10"
    checks:
      semantic.activity-paths: {values: {event: {ends-with: Start}, field: $activity_path, value: {matches: '.*/0(/.*)?'}}}
      semantic.activity-ids: {values: {event: {ends-with: Start}, field: $activity_path, value: {matches: '.*/0(/.*)?'}}}
    finding: activity-ids
  - scenario: "*"
    versions: ">=10"
    checks:
      semantic.activity-ids: {values: {event: {ends-with: Start}, field: $activity_path, value: {ends-with: $0}}}
    finding: activity-ids
  - scenario: "*"
    checks:
      semantic.metric-series: {values: {event: {ends-with: ValuePublished}, field: tags, value: {matches: '.*=.*[,=].*'}}}
    finding: tags-not-escaped

  # Lifecycles and leaks
  - scenario: lifecycle/callbacks
    case: listener-in-event
    versions: "<8"
    checks:
      deadline: {kind: hang, values: {steps_done: 5}}
    finding: dispose-in-event
  - scenario: lifecycle/dispose-in-command
    versions: ">=9"
    checks:
      dispose: {values: {result: stuck, wrong: result}}
    finding: dispose-in-command
  - scenario: lifecycle/empty-level
    # Mono 10 passes.
    unless: events.mono-profiler
    checks:
      count: {values: {count: 0}}
    finding: empty-level
  - scenario: lifecycle/first-task
    checks:
      listen: {intermittent: true, values: {result: stuck, wrong: result}}
    finding: first-task-deadlock
  - scenario: lifecycle/first-use
    versions: "<11"
    checks:
      process: {intermittent: true, kind: crash, values: {signal: SIGKILL}}
    finding: array-pool-deadlock
  - scenario: lifecycle/framework-events
    checks:
      trace.payload: {kind: bad-trace, values: {count: 2}}
    finding: continuation-events
  - scenario: lifecycle/library-events
    case: transactions
    versions: "<10"
    checks:
      faults: {values: {result: System.Transactions.TransactionsEventSource cannot be enabled, wrong: result}}
    finding: transactions-source
  - scenario: lifecycle/library-events
    case: http-during-gcs
    versions: ">=8 <8.0.6"
    checks:
      faults: {intermittent: true, values: {result: ConnectionEstablished loses a string, wrong: result}}
    finding: http-string-not-pinned
  - scenario: lifecycle/instruments-at-once
    versions: ">=8"
    checks:
      create: {intermittent: true, values: {result: an exception, wrong: result}}
    finding: instruments-race
  - scenario: lifecycle/stop-during-collection
    checks:
      collect: {values: {result: stuck, wrong: result}}
    finding: metrics-stop-deadlock
  - scenario: lifecycle/late-disable
    checks:
      count: {intermittent: true, values: {count: 0}}
    finding: late-disable
  - scenario: lifecycle/leaks
    case: threads
    versions: "<11"
    checks:
      leaks: &native-leak {values: {leaked: native-memory, wrong: leaked}}
    finding: listener-thread-leak
  - scenario: lifecycle/leaks
    case: sessions
    versions: "<8"
    checks:
      leaks: *native-leak
    finding: session-leak
  - scenario: lifecycle/leaks
    case: sessions
    versions: ">=8 <10"
    checks:
      # A streaming thread that is freed a batch early or late can hide so small a leak.
      leaks: {<<: *native-leak, intermittent: true}
    finding: session-leak
  - scenario: lifecycle/leaks
    case: sources
    checks:
      leaks: *native-leak
    finding: event-source-leak
  - scenario: lifecycle/leaks
    case: listeners
    checks:
      # The buffers that come and go can hide so small a leak. It was not seen on 8.
      leaks: {<<: *native-leak, intermittent: true}
    finding: listener-leak
  - scenario: lifecycle/leaks
    case: session-threads
    versions: "<11"
    checks:
      leaks: *native-leak
    finding: session-thread-leak
  - scenario: lifecycle/leaks
    case: diagnostic-listeners
    checks:
      leaks: {values: {leaked: managed-memory, wrong: leaked}}
    finding: bridge-keeps-listeners
  - &undescribed-array
    scenario: lifecycle/arrays
    case: dates
    checks:
      session: {values: {missing: value, event: Value, count: 1, wrong: "missing after, missing value", mismatches: 2}}
    finding: array-fields
  - <<: *undescribed-array
    case: write
  - scenario: lifecycle/arrays
    case: strings
    checks:
      listener: {values: {result: "false", wrong: result}}
      session: {values: {count: 0}}
    finding: string-array-throws
  - scenario: lifecycle/load-in-listener
    versions: ">=7"
    checks:
      process: {kind: crash, values: {crash: aborted}}
    finding: load-in-listener
  - scenario: lifecycle/load-in-listener
    versions: "<7"
    # If the stack overflows inside malloc, the signal handler waits for malloc's lock.
    checks:
      process: {intermittent: true, kind: crash, values: {crash: aborted}}
      deadline: {intermittent: true, kind: hang, values: {steps_done: 3}}
    finding: load-in-listener
  - scenario: lifecycle/metrics-beside-others
    checks:
      values: {values: {count: 0}}
    finding: metrics-taken-by-anyone
  - scenario: lifecycle/metrics-after-listener
    # NativeAOT does not get that far.
    when: events.managed-code
    versions: ">=8"
    checks:
      values: {values: {count: 0}}
    finding: metrics-after-listener
  - &negative-heap
    scenario: lifecycle/pinned-survivors
    versions: ">=7 <11"
    checks:
      size: {intermittent: true, values: {Payload.Mean: {max: 0}, wrong: Payload.Mean}}
    finding: negative-heap-size
  - <<: *negative-heap
    scenario: "*"
    checks:
      semantic.runtime-sizes: {values: {event: EventCounters, field: Mean}}
  - scenario: lifecycle/races
    case: sources
    versions: "<9"
    checks:
      process: {intermittent: true, kind: crash, values: {crash: [aborted, faulted]}}
    finding: callback-after-dispose
  - scenario: lifecycle/races
    case: unloads
    checks:
      process: {intermittent: true, kind: crash, values: {crash: [aborted, faulted]}}
    finding: snapshot-while-unloading
  - &methods-while-unloading
    scenario: lifecycle/races
    case: rundowns
    checks:
      process: {intermittent: true, kind: crash, values: {crash: [aborted, faulted]}}
    finding: methods-while-unloading
  - <<: *methods-while-unloading
    case: perf-maps
  - scenario: lifecycle/runtime-listeners
    checks:
      listen: {intermittent: true, values: {result: stuck, wrong: result}}
    finding: listeners-deadlock
  - scenario: lifecycle/stop-waits
    checks:
      create: {intermittent: true, values: {result: stuck, wrong: result}}
    finding: stop-holds-lock
  - scenario: lifecycle/subscribers
    case: described
    checks:
      received: &unsubscribed {values: {first: 1, wrong: first}}
    finding: unsubscribed-listener
  - scenario: lifecycle/subscribers
    case: disposed
    versions: "<9"
    checks:
      received: *unsubscribed
    finding: disposed-meter-listener
  - scenario: lifecycle/subscribers
    case: imports
    versions: "<11"
    checks:
      received: {values: {first: 0, wrong: first}}
    finding: observer-loses-imports
  - scenario: lifecycle/twins
    case: [same-name, units]
    versions: "<9"
    checks:
      told-apart: {values: {count: 1}}
    finding: no-instrument-id
  - scenario: lifecycle/twins
    case: null-tag
    checks:
      told-apart: {values: {count: 1}}
    finding: null-tag
