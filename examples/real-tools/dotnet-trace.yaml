title: dotnet-trace collects a sound trace, and reports the busy method among the first
requires: [ipc.default-socket, sampler]
# The checks read the tool's file as they would a startup session's.
session: {via: env, file: collected.nettrace, rundown: true}
steps:
  - spawn: {work: burn}
  - as: collect
    tool: [dotnet-trace, collect, --process-id, "${pid}", --duration, "00:00:00:01", --output, collected.nettrace,
           --providers, Microsoft-DotNETCore-SampleProfiler]
  - join
  - as: report
    when: [rundown.methods]
    tool: [dotnet-trace, report, collected.nettrace, topN, --number, "3"]
    reply: {output: {contains: Workloads.Burn}}
expect:
  - count: {of: ThreadSample, min: 10}
  - trace: {pid: "${pid}", ended: true}
