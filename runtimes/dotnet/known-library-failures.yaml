# Failures in the managed libraries, which CoreCLR, NativeAOT and Mono share.
format: 2
failures:
  # The DiagnosticSource bridge
  - scenario: bridge/two-sessions
    checks:
      beside: {values: {count: 0}}
    reason: The bridge has one filter, and each session that starts replaces it.
    nature: defect
    link: https://github.com/dotnet/runtime/issues/11435

  # EventCounters
  - scenario: counters/blocking-callback
    versions: "<9"
    checks:
      deadlock: {values: {result: true, wrong: result}}
    reason: An IncrementingPollingCounter's first callback runs under the lock that creating a provider needs.
    nature: defect
    link: https://github.com/dotnet/runtime/pull/105548
  - scenario: counters/beside-a-listener
    versions: ["<6.0.20", ">=7 <7.0.10"]
    checks:
      listener: {values: {result: false, wrong: result}}
    reason: When a session stops, the counters stop for a listener too.
    nature: defect
    link: https://github.com/dotnet/runtime/issues/61353
  - scenario: counters/own-interval
    checks:
      absent: {values: {count: {min: 1, max: 500}}}
    reason: A provider has one timer, which runs at the shortest interval that any session has asked for.
    nature: defect
    link: https://github.com/dotnet/runtime/issues/80251

  # EventSource and EventListener
  - scenario: eventsource/described-reuse
    checks:
      levels: {values: {found: "[5, 5]"}}
      keywords: {values: {found: "[0x1, 0x1]"}}
    reason: Write<T> keeps the level and keywords of a name's first use.
    nature: defect
    link: https://github.com/dotnet/runtime/issues/35393
  - scenario: eventsource/described-types
    checks:
      time-span: {values: {count: 1, wrong: missing after, mismatches: 1}}
      nullable: {values: {count: 1, wrong: missing after, mismatches: 1}}
    reason: An event with a TimeSpan or a nullable value has no fields in its metadata.
    nature: defect
    link: https://github.com/dotnet/runtime/issues/119737
  - scenario: eventsource/narrow-enum
    checks:
      fields: {values: {after: -2030043136, count: 1, wrong: after, mismatches: 1}}
      trace.payload: {kind: bad-trace, values: {count: 1}}
    reason: WriteEvent writes four bytes for an enum whose metadata promises one.
    nature: defect
  - scenario: eventsource/boxed-nulls
    case: nulls
    checks:
      fields: {values: {count: 0}}
    reason: An event that goes through object[] is dropped if a string is null, and an EventSourceMessage comes in its place.
    nature: defect
    link: https://github.com/dotnet/runtime/issues/102197
  - scenario: eventsource/embedded-nul
    checks:
      fields: {values: {after: 6684769, count: 1, wrong: after, mismatches: 1}}
      trace.payload: {kind: bad-trace, values: {count: 1}}
    reason: A string is written whole, although a reader takes its first NUL for its end. The manual warns of it.
    nature: by-design
    link: https://github.com/dotnet/runtime/issues/52025
  - scenario: eventsource/wide-activities
    versions: ">=10"
    checks:
      pairs: {values: {$activity: {starts-with: 0000c011-0000-0000-0000-}, count: 4201, depth: 2, wrong: "$activity, duplicate", mismatches: 244, distinct: 1}}
      paths: {values: {found: "[//1/1/1, //1/1/10, //1/1/0, //1/1/0, //1/1/256, //1/1/4095, //1/1/4096]"}}
    reason: A number from 11 to 255 in the low half of a byte loses its value, so those activities all get one id.
    nature: defect
  - scenario: eventsource/listener-level
    checks:
      heard: {values: {result: Loud+Quiet, wrong: result}}
    reason: A self-describing event goes to every listener if anyone wants it.
    nature: defect
    link: https://github.com/dotnet/runtime/issues/31927
  - scenario: eventsource/runtime-listener-waits
    versions: ">=7 <8"
    checks:
      heard: {values: {name: nothing, wrong: "name, missing value"}}
    reason: The thread pool's I/O events have no metadata, and the first of them ends the delivery to listeners.
    nature: defect
    link: https://github.com/dotnet/runtime/pull/85563
  - scenario: eventsource/listener-leaves
    versions: "<8"
    checks:
      disables: {values: {result: 0, wrong: result}}
    reason: Disposing a listener sends no Disable command.
    nature: defect
    link: https://github.com/dotnet/runtime/issues/56378
  - scenario: eventsource/runtime-listener-arrays
    checks:
      heard: {values: {value: absent, wrong: value}}
    reason: A listener gets a runtime event's fields only up to its first array.
    nature: defect
    link: https://github.com/dotnet/diagnostics/issues/1144
  - scenario: eventsource/listener-at-exit
    versions: "<9"
    checks:
      process: {kind: crash, values: {crash: faulted, steps_done: 2}}
    reason: The listener starts a session for the other one after EventPipe has shut down.
    nature: defect
    link: https://github.com/dotnet/runtime/issues/103480

  # Metrics
  - &early-session
    scenario: metrics/number-types
    versions: ["<6.0.16", ">=7 <7.0.10"]
    checks:
      count: {values: {count: 0}}
    reason: A session that is there before the first meter gets no metrics.
    nature: defect
    link: https://github.com/dotnet/runtime/pull/76965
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
  - <<: *early-session
    scenario: metrics/selection
    checks:
      listed: {values: {count: 0}}
      reported: {values: {count: 0}}
      ended: {values: {count: 0}}
      silent: {values: {count: 0}}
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
    reason: Commas and equals signs in tags are not escaped, so different sets are spelt alike.
    nature: defect
    link: https://github.com/dotnet/diagnostics/issues/5935
  - scenario: metrics/up-down
    versions: "<8"
    checks:
      published: {values: {count: 0}}
    reason: Up-down counters can be created, but no event carries their values.
    nature: defect
    link: https://github.com/dotnet/runtime/issues/79916
  - scenario: metrics/runtime-meter
    versions: "<11"
    checks:
      pool-kinds: {values: {instrumentType: "ObservableCounter`1", count: 2, wrong: instrumentType, mismatches: 2, distinct: 1}}
    reason: The thread pool's size and the length of its queue can fall, but are declared as counters that only rise.
    nature: defect
    link: https://github.com/dotnet/runtime/issues/126167
  - scenario: metrics/from-start-up
    case: [startup, suspended]
    versions: ">=9"
    checks:
      alone: {values: {count: 1}}
    reason: A session that is there from start-up is announced twice, and the second time it is refused as its own rival.
    nature: defect

  # Semantic invariants
  - scenario: "*"
    versions: ">=10"
    checks:
      semantic.activity-paths: {values: {event: {ends-with: Start}, field: $activity_path, value: {matches: '.*/0(/.*)?'}}}
      semantic.activity-ids: {values: {event: {ends-with: Start}, field: $activity_path, value: {matches: '.*/0(/.*)?'}}}
    reason: In an activity path, a number from 11 to 255 in the low half of a byte becomes 0, so those activities share an id.
    nature: defect
  - scenario: "*"
    versions: ">=10"
    checks:
      semantic.activity-ids: {values: {event: {ends-with: Start}, field: $activity_path, value: {ends-with: $0}}}
    reason: Activities whose path no longer fits in an id all get the same one.
    nature: defect
  - scenario: "*"
    checks:
      semantic.metric-series: {values: {event: {ends-with: ValuePublished}, field: tags, value: {matches: '.*=.*[,=].*'}}}
    reason: Commas and equals signs in a metric's tags are not escaped, so different sets of tags serialize to the same string.
    nature: defect
    link: https://github.com/dotnet/diagnostics/issues/5935

  # Lifecycles and leaks
  - scenario: lifecycle/callbacks
    case: listener-in-event
    versions: "<8"
    checks:
      deadline: {kind: hang, values: {steps_done: 5}}
    reason: Disposing a listener inside its OnEventWritten for a runtime event never returns.
    nature: defect
  - scenario: lifecycle/dispose-in-command
    versions: ">=9"
    checks:
      dispose: {values: {result: stuck, wrong: result}}
    reason: EventSource.Dispose waits for the provider's callbacks to return, so inside OnEventCommand it blocks the diagnostics server for ever.
    nature: defect
    link: https://github.com/dotnet/runtime/issues/106087
  - scenario: lifecycle/empty-level
    checks:
      count: {values: {count: 0}}
    reason: An empty level in EventPipeConfig is read as 0xFFFFFFFF, which an EventSource takes as -1, so it writes only events of level 0.
    nature: defect
    link: https://github.com/dotnet/docs/issues/37864
  - scenario: lifecycle/first-task
    checks:
      listen: {intermittent: true, values: {result: stuck, wrong: result}}
    reason: >-
      The static constructor of TplEventSource waits for EventListenersLock. A callback that holds that lock and starts a task, as
      enabling the runtime's events does, waits for the static constructor.
    nature: defect
    link: https://github.com/dotnet/runtime/issues/112470
  - scenario: lifecycle/late-disable
    checks:
      count: {intermittent: true, values: {count: 0}}
    reason: >-
      A session whose client has gone is disabled on its own thread, and its callbacks run after EventPipe's lock is released. One
      that says "off" can come after a new session's "on", and the EventSource then stays off.
    nature: defect
  - scenario: lifecycle/leaks
    case: threads
    versions: "<11"
    checks:
      leaks: &native-leak {values: {leaked: native-memory, wrong: leaked}}
    reason: A listener's session never frees the state of a thread that wrote a runtime event and ended, about 750 bytes each.
    nature: defect
    link: https://github.com/dotnet/runtime/issues/111368
  - scenario: lifecycle/leaks
    case: sessions
    versions: "<8"
    checks:
      leaks: *native-leak
    reason: Each session that starts and stops leaves native memory behind.
    nature: defect
  - scenario: lifecycle/leaks
    case: sources
    checks:
      leaks: *native-leak
    reason: While any session is open, each EventSource that is disposed leaves about 500 bytes of native memory behind.
    nature: defect
  - scenario: lifecycle/leaks
    case: listeners
    checks:
      # The buffers that come and go can hide so small a leak.
      leaks: {<<: *native-leak, intermittent: true}
    reason: While one listener has the runtime's events, each other that enables them and is disposed leaves about 200 bytes of native memory behind.
    nature: defect
  - scenario: lifecycle/load-in-listener
    checks:
      process: {kind: crash, values: {crash: aborted}}
    reason: >-
      Tracing an assembly load writes a TplEventSource event, which calls OnEventWritten. If that callback needs the same assembly, it
      starts the load again, until the stack overflows.
    nature: defect
    link: https://github.com/dotnet/runtime/issues/88011
  - scenario: lifecycle/metrics-after-listener
    # NativeAOT does not get that far.
    when: events.managed-code
    versions: ">=8"
    checks:
      values: {values: {count: 0}}
    reason: >-
      While an EventListener has System.Diagnostics.Metrics enabled, a session that stops does not end its collection, so each later
      session gets MultipleSessionsNotSupportedError.
    nature: defect
  - scenario: lifecycle/runtime-listeners
    checks:
      listen: {intermittent: true, values: {result: stuck, wrong: result}}
    reason: >-
      Creating a listener to the runtime takes EventListenersLock and then the dispatcher's lock. Disposing one takes them in the other
      order, so two threads deadlock.
    nature: defect
    link: https://github.com/dotnet/runtime/issues/96219
  - scenario: lifecycle/stop-waits
    checks:
      create: {intermittent: true, values: {result: stuck, wrong: result}}
    reason: StopTracing holds EventPipe's lock while it waits for the client to read, and creating an EventSource needs that lock.
    nature: defect
    link: https://github.com/dotnet/runtime/issues/13014
  - scenario: lifecycle/twins
    case: [same-name, units]
    versions: "<9"
    checks:
      told-apart: {values: {count: 1}}
    reason: The metrics events have no instrument id, so two instruments with the same meter name, name and unit text cannot be told apart.
    nature: defect
    link: https://github.com/dotnet/diagnostics/issues/4843
  - scenario: lifecycle/twins
    case: null-tag
    checks:
      told-apart: {values: {count: 1}}
    reason: A null tag value and an empty one are two time series, and both serialize to "key=".
    nature: defect
