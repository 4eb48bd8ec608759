title: The end of a heap snapshot arrives before the stop, which dotnet-gcdump waits for
subjects: [gc, heap-snapshot, session]
rules: [LIVE-1]
session: {via: step, providers: ["Microsoft-Windows-DotNETRuntime:gc+type+gcheapdump+managedheapcollect+gcheapandtypenames:5"], markers: false}
steps:
  - start: main
  - {wait: 5, repeat: 2000, until: {of: GCEnd, count: 1, required: true}}
