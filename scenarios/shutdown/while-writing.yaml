title: The process can exit while other threads write and are sampled
rules: [SHUTDOWN-1]
session:
  via: [startup, ipc]
  providers: [EpConform-Agent, Microsoft-DotNETCore-SampleProfiler]
  buffer-mb: 4
  markers: false
  tolerate: [loss]
steps:
  # The runtime starts streaming after its reply to CollectTracing, but before it answers this next request.
  - ipc: ProcessInfo
  - emit: {event: Always}
  - spawn: {work: emit, threads: 2}
  - exit: {how: "${how}"}
expect:
  - count: {of: EpConform-Agent/Always, equals: 1}
  # One writer can fill the buffers before the other begins.
  - count: {of: EpConform-Agent/Tick, where: {index: 0}, min: 1, max: 2}
  - increasing: {of: EpConform-Agent/Tick, field: index, per: thread}
  - trace: {ended: true}
cases:
  return: {with: {how: return}}
  exit: {with: {how: exit}}
