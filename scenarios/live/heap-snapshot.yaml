title: A heap snapshot's GCEnd, which dotnet-gcdump waits for, arrives while the session runs
subjects: [gc, heap-snapshot, session]
rules: [LIVE-1]
session: {via: step, providers: ["Microsoft-Windows-DotNETRuntime:gc+type+gcheapdump+managedheapcollect+gcheapandtypenames:5"], markers: false}
steps:
  - start: main
  - {wait: 5, repeat: 2000, until: {of: GCEnd, count: 1, required: true}}
