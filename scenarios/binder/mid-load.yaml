title: A session that begins during an assembly load gets its AssemblyLoadStop, with no activity id
subjects: [activities, loader]
rules: [BINDER-12]
requires: [events.binder]
session:
  via: step
  providers: ["Microsoft-Windows-DotNETRuntime:assemblyloader:4"]
# EpConform.Listed is one of the application's trusted platform assemblies.
steps:
  # The load runs on another thread, and blocks in its Resolving handler until the step `release`.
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
