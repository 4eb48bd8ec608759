title: Thread.Start writes ThreadCreating on the parent, and then ThreadCreated and ThreadRunning on the new thread
rules: [THREAD-1]
requires: [events.thread.detail]
session: {providers: ["Microsoft-Windows-DotNETRuntime:threading:4"]}
steps:
  # The first call does the runtime's one-time work, so that the second has only its own events.
  - code: {file: thread-start.cs, method: StartAndJoin}
  - {code: {file: thread-start.cs, method: StartAndJoin}, as: new}
expect:
  - name: parent
    count: {of: ThreadCreating, during: new, thread: agent, where: {ID: {not: 0}}, equals: 1}
  - name: child
    count: {of: ThreadCreated, during: new, thread: other, where: {ManagedThreadIndex: "${new.index}", Flags: 0}, equals: 1}
  - name: running
    appears: {of: ThreadRunning, during: new, thread: other, field: ID, in: {of: ThreadCreating, during: steps}, earlier: true}
