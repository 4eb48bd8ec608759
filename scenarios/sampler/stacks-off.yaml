title: Samples keep their stacks when other events have none
subjects: [stacks]
rules: [SAMPLE-4]
requires: [sampler, knobs.stackwalk]
env: {DOTNET_EventPipeEnableStackwalk: "0"}
session: {providers: [Microsoft-DotNETCore-SampleProfiler, EpConform-Agent]}
steps:
  - emit
  - sleep: {ms: 10}
    repeat: 300
    until: {of: ThreadSample, thread: agent, count: 5}
expect:
  - fields: {of: EpConform-Agent/Tick, are: {$frames: 0}}
  - fields: {of: ThreadSample, thread: agent, are: {$frames: {min: 1}}}
