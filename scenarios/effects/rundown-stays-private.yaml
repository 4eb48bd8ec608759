title: A session's rundown events go to no other session, even one that enables the rundown provider
subjects: [rundown, session]
rules: [EFFECT-2]
requires: [rundown]
sessions:
  watcher: {providers: ["Microsoft-Windows-DotNETRuntimeRundown:default:5"]}
  visitor: {via: step, providers: [EpConform-Agent], rundown: true}
steps:
  - start: visitor
  - stop: visitor
expect:
  - absent: {of: Microsoft-Windows-DotNETRuntimeRundown/*, during: trace}
  - {name: its-own, count: {session: visitor, of: Microsoft-Windows-DotNETRuntimeRundown/*, during: trace}}
