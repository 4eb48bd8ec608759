title: Each version of CollectTracing starts a session that gets the events
subjects: [session]
rules: [IPC-5]
cases:
  v1: {with: {command: 1, rundown: true}}
  v2: {with: {command: 2, rundown: false}}
  v3: {with: {command: 3, rundown: false}, requires: [ipc.collect-tracing-3]}
  v4: {with: {command: 4, rundown: false}, requires: [ipc.collect-tracing-4]}
  v5: {with: {command: 5, rundown: false}, requires: [ipc.collect-tracing-5]}
session:
  via: step
  command: "${command}"
  rundown: "${rundown}"
  providers: [EpConform-Agent]
steps:
  - start: main
    as: started
    reply: {id: {not: 0}}
  - emit: {count: 3}
  - stop: main
    reply: {id: "${started.id}"}
expect:
  - values: {of: EpConform-Agent/Tick, field: index, are: [0, 1, 2]}
