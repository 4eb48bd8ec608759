title: A new managed thread writes ThreadCreated with its OS thread id
subjects: [threading]
rules: [RUNTIME-13]
requires: [events.thread]
session:
  providers: ["Microsoft-Windows-DotNETRuntime:threading:4"]
steps:
  # This step starts a thread, and replies with its OS id as `holder`.
  - contend: {count: 1}
    as: new
expect:
  - count: {of: ThreadCreated, where: {OSThreadID: "${new.holder}"}, equals: 1}
