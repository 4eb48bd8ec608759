title: A session that begins during a load gets its stop event, with no activity id
subjects: [activities, loader]
rules: [BINDER-12]
requires: [events.binder]
session:
  via: step
  providers: ["Microsoft-Windows-DotNETRuntime:assemblyloader:4"]
steps:
  - handler: {on: resolving, wait: hold}
  - load: {name: Missing, held: true}
  - start: main
  - release:
    reply: {failed: 1}
  - load: {name: EpConform.Listed}
expect:
  - name: no-start
    absent: {of: AssemblyLoadStart, where: &held {AssemblyName: {starts-with: "Missing,"}}}
  - name: no-activity
    values: {of: AssemblyLoadStop, where: *held, field: $activity, are: [none]}
  - name: next-load-is-whole
    pairs: {start: AssemblyLoadStart, stop: AssemblyLoadStop, thread: agent, by: $activity, count: 1}
