title: With the threading keyword, rundown lists the managed threads
subjects: [threading]
rules: [RUNDOWN-22]
requires: [events.thread.detail, ipc.collect-tracing-4]
session: {providers: ["Microsoft-Windows-DotNETRuntime:0x0:1"], rundown: end+threading}
steps:
  - spawn: {work: sleep, threads: 3}
expect:
  - name: agent
    count: {of: ThreadDC, during: trace, where: {OSThreadID: "${thread}"}, equals: 1}
  - name: finalizer
    count: {of: ThreadDC, during: trace, where: {Flags: Finalizer}, equals: 1}
  # The main thread, the finalizer thread and the three new ones.
  - name: all
    count: {of: ThreadDC, during: trace, distinct: ManagedThreadIndex, min: 5}
