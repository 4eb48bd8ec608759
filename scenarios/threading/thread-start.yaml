title: Starting a thread is reported by its parent and then by the thread, under one id
rules: [THREAD-1]
requires: [events.thread.detail]
session: {providers: ["Microsoft-Windows-DotNETRuntime:threading:4"]}
steps:
  - code: {file: thread-start.cs, method: StartAndJoin}
  - {code: {file: thread-start.cs, method: StartAndJoin}, as: new}
expect:
  - name: parent
    count: {of: ThreadCreating, during: new, thread: agent, where: {ID: {not: 0}}, equals: 1}
  - name: child
    count: {of: ThreadCreated, during: new, thread: other, where: {ManagedThreadIndex: "${new.index}", Flags: 0}, equals: 1}
  - name: running
    appears: {of: ThreadRunning, during: new, thread: other, field: ID, in: {of: ThreadCreating, during: steps}, earlier: true}
