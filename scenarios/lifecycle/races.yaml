format: 2
title: Sessions may start and stop while other threads dispose EventSources or unload assemblies
subjects: [session]
rules: [LIFECYCLE-1]
requires: [libraries, threads]
session: {via: step, providers: ["${provider}"], buffer-mb: 4, markers: false, tolerate: [loss]}
steps:
  - code: {file: lifecycle.cs, method: WarmUp}
  - code: {file: lifecycle.cs, method: Race.Begin, args: ["${action}"]}
  - &start {start: main}
  - &stop {stop: main}
  - *start
  - *stop
  - *start
  - *stop
  - *start
  - *stop
  - code: {file: lifecycle.cs, method: Race.End}
# Two examples; `epconform explore --matrix races` has every combination.
cases:
  sources: {with: {action: recreate-source, provider: EpConform-Again}}
  unloads:
    requires: [events.binder, events.gc.detail]
    # The keywords of a heap snapshot.
    with: {action: unload, provider: "Microsoft-Windows-DotNETRuntime:0x1980001:5"}
