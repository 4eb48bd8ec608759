title: A list of event ids narrows what the keywords and the level let through
rules: [SESSION-3]
requires: [ipc.collect-tracing-5]
sessions:
  only:
    via: [ipc, user-events]
    providers: [{name: EpConform-Agent, keywords: red, level: 4, only-events: [1, 6, 7, 8]}]
  except:
    via: [ipc, user-events]
    providers: [{name: EpConform-Agent, keywords: red, level: 4, except-events: [2, 3, 4, 7]}]
  nothing:
    via: [ipc, user-events]
    providers: [{name: EpConform-Agent, only-events: []}]
steps:
  - emit: {event: all}
expect:
  - values: {session: only, of: EpConform-Agent/*, field: $id, are: [1, 7]}
  - values: {session: except, of: EpConform-Agent/*, field: $id, are: [1, 5, 9]}
  - absent: {session: nothing, of: EpConform-Agent/*}
