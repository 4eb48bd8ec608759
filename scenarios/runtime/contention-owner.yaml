title: ContentionStart's LockOwnerThreadID is the OS id of the thread that holds the monitor
subjects: [threading]
rules: [RUNTIME-11]
unless: [events.plain-contention]
session:
  providers: ["Microsoft-Windows-DotNETRuntime:contention:4"]
steps:
  # `contend` waits for a monitor that a new thread holds.
  # A runtime need not know the owner until the monitor has been contended once.
  - contend: {count: 1}
  - contend: {count: 1}
    as: second
expect:
  - values: {of: ContentionStart, thread: agent, during: second, field: LockOwnerThreadID, are: ["${second.holder}"]}
