title: Each session gets one rundown of its own, when it stops
rules: [RUNDOWN-6]
requires: [rundown]
sessions:
  first: {providers: [EpConform-Agent], rundown: true}
  second: {providers: [EpConform-Agent], rundown: true}
  without: {providers: [EpConform-Agent]}
steps:
  - emit
  - stop: first
  - emit
expect:
  - order: {session: first, during: trace, events: [EpConform-Agent/Tick, DCEndInit, DCEndComplete], mode: exact}
  # Tick twice, DCEndInit and DCEndComplete.
  - values: {session: second, during: trace, of: [EpConform-Agent/Tick, DCEndInit, DCEndComplete], field: $id, are: [1, 1, 148, 146]}
  - absent: {session: without, during: trace, of: "Microsoft-Windows-DotNETRuntimeRundown/*"}
