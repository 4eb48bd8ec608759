format: 2
title: A session gets its events if it starts while the providers of a disconnected client's session are still being disabled
subjects: [session, eventsource]
rules: [SESSION-15]
requires: [libraries, threads]
sessions:
  gone: {via: step, providers: [EpConform-First, EpConform-Middle, EpConform-Last], markers: false}
  later: {via: step, providers: [EpConform-Middle], markers: false}
steps:
  - code: {file: late-disable.cs, method: Create}
  - start: gone
  # The client disconnects without sending StopTracing.
  - abandon: gone
  - code: {file: late-disable.cs, method: WriteUntilDisabled}
  - start: later
  - code: {file: late-disable.cs, method: WriteAfterCallbacks}
expect:
  - count: {session: later, of: EpConform-Middle/Tick, equals: 1}
