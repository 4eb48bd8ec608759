title: CollectTracing5's event id filter narrows what the keywords and the level enable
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
  # `all` writes events 1 to 10: Tick (level 4), Always, Critical, Error, Warning and Verbose, which have no keywords,
  # and at level 4 Red (keyword 0x1), Green (0x2), Yellow (0x3) and High (0x80000000000).
  - emit: {event: all}
expect:
  - values: {session: only, of: EpConform-Agent/*, field: $id, are: [1, 7]}
  - values: {session: except, of: EpConform-Agent/*, field: $id, are: [1, 5, 9]}
  - absent: {session: nothing, of: EpConform-Agent/*}
