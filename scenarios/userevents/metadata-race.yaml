format: 2
title: In a user_events session, no thread's event comes before the metadata that describes it
subjects: [eventsource]
rules: [USEREVENTS-3]
session: {via: user-events, providers: [EpConform-Agent]}
steps:
  # `all` writes events 1 to 10: Tick (level 4), Always, Critical, Error, Warning and Verbose, which have no keywords,
  # and at level 4 Red (keyword 0x1), Green (0x2), Yellow (0x3) and High (0x80000000000).
  - emit: {event: all, threads: 8, count: 2}
expect:
  # 8 threads each write 10 events twice.
  - {name: all, count: {of: EpConform-Agent/*, equals: 160}}
  - {name: described, fields: {of: EpConform-Agent/*, are: {$fields: index}}}
