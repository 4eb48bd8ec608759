title: StopTracing succeeds for a session that is not running, and stops no other
subjects: [session]
rules: [IPC-6]
sessions:
  kept: {providers: [EpConform-Agent]}
  ended: {providers: [EpConform-Agent], via: step}
steps:
  - start: ended
    as: started
  - stop: ended
  - ipc: {command: StopTracing, payload: [{u64: "${started.id}"}]}
    as: again
    # `left-over` counts the bytes after the last whole field or record.
    reply: {id: "${started.id}", left-over: 0}
  - ipc: {command: StopTracing, payload: [{u64: 0}]}
    as: zero
    reply: {id: 0, left-over: 0}
  - emit: {count: 1}
expect:
  - count: {session: kept, of: EpConform-Agent/Tick, equals: 1}
