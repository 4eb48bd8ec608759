title: Rundown follows the last event, lies between DCEndInit and DCEndComplete, and has no stacks
rules: [RUNDOWN-1]
requires: [rundown]
session: {providers: [EpConform-Agent], rundown: true}
steps:
  - emit
expect:
  - order:
      during: trace
      events: [EpConform-Agent/Tick, ProcessInfo, DCEndInit, ModuleDCEnd, DCEndComplete]
      mode: phases
  - order:
      during: trace
      events: [RuntimeInformationDCStart, DCEndInit, MethodDCEndVerbose, AppDomainDCEnd, DCEndComplete]
      mode: phases
    when: [rundown.methods]
  - count: {of: [DCEndInit, DCEndComplete], during: trace, equals: 2}
  - fields: {of: "Microsoft-Windows-DotNETRuntimeRundown/*", during: trace, are: {$frames: 0}}
