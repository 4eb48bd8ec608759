format: 2
title: No thread's event comes before the metadata that describes it
subjects: [eventsource]
rules: [USEREVENTS-3]
session: {via: user-events, providers: [EpConform-Agent]}
steps:
  - emit: {event: all, threads: 8, count: 2}
expect:
  - {name: all, count: {of: EpConform-Agent/*, equals: 160}}
  - {name: described, fields: {of: EpConform-Agent/*, are: {$fields: index}}}
