title: A session that starts after another's client has disconnected gets its events
rules: [SESSION-15]
sessions:
  gone: {providers: [EpConform-Agent]}
  later: {via: step, providers: [EpConform-Agent], markers: false}
steps:
  # The client disconnects without sending StopTracing.
  - abandon: gone
  # The runtime notices the disconnect only when it writes. The next session then takes the same slot.
  - {mark: {name: unheard}, eventually: 10000, reply: {written: false}}
  - start: later
  - emit: {count: 3}
expect:
  - values: {session: later, of: EpConform-Agent/Tick, field: index, are: [0, 1, 2]}
