title: The later versions of CollectTracing start a session during the startup pause too
subjects: [ipc, startup]
rules: [COMMAND-11, IPC-5]
cases:
  v3: {with: {command: 3}, requires: [ipc.collect-tracing-3]}
  v4: {with: {command: 4}, requires: [ipc.collect-tracing-4]}
  v5: {with: {command: 5}, requires: [ipc.collect-tracing-5]}
  v6: {with: {command: 6}, requires: [ipc.collect-tracing-6]}
session: {via: suspended, command: "${command}", providers: [EpConform-Agent]}
steps:
  - emit: {count: 3}
expect:
  - values: {of: EpConform-Agent/Tick, field: index, are: [0, 1, 2]}
    rule: IPC-5
