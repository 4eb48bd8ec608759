title: On a single-threaded runtime, a sample has the running method and its callers, up to 100 frames
subjects: [stacks]
rules: [INLINE-2, SAMPLE-4]
requires: [sampler.inline, rundown.methods]
session: {providers: [Microsoft-DotNETCore-SampleProfiler], rundown: true}
anchors:
  - &spinning {of: ThreadSample, where: {$top: EpConform.Agent.Workloads.Burn}}
steps:
  # `burn` spins in the managed method Workloads.Burn.
  - burn: {ms: 50, depth: "${depth}"}
    repeat: 100
    until: {of: ThreadSample, where: {$frames: {min: "${depth}"}}, count: 10}
expect:
  - fields: {<<: *spinning, are: {Type: Managed, $thread: "${thread}", $frames: "${frames}"}}
  - stack: {<<: *spinning, has: ["*Workloads.Burn", "*Workloads.Descend", "*Workloads.Descend"]}
    rule: SAMPLE-4
cases:
  whole: {with: {depth: 40, frames: {min: 42, max: 60}}}
  cut: {with: {depth: 100, frames: 100}}
