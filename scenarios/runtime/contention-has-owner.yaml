title: ContentionStart has a LockOwnerThreadID, which is not the waiting thread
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
# runtime/contention-owner checks which id it is, which .NET 11 and NativeAOT get wrong.
expect:
  - fields: {of: ContentionStart, thread: agent, during: second, are: {LockOwnerThreadID: {not: [0, "${thread}"]}}}
