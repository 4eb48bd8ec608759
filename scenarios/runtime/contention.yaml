title: Lock contention writes ContentionStart, and ContentionStop with the duration
subjects: [threading]
rules: [RUNTIME-10]
session:
  providers: ["Microsoft-Windows-DotNETRuntime:contention:4"]
steps:
  # `contend` waits for a monitor that a new thread holds.
  - contend: {count: 5}
expect:
  - order: {mode: cycle, thread: agent, events: [ContentionStart, ContentionStop]}
  - count: {of: ContentionStart, thread: agent, where: {ContentionFlags: Managed}, equals: 5}
  - name: one-lock
    unless: [events.plain-contention]
    count: {of: ContentionStart, thread: agent, distinct: LockID, equals: 1}
  - fields: {of: ContentionStop, thread: agent, are: {DurationNs: {min: 1, max: 20000000000}}}
