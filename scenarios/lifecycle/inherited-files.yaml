format: 2
title: The trace file and the perf map are closed when the process starts another program
subjects: [config, commands]
rules: [LIFECYCLE-16]
requires: [libraries, host.seccomp]
anchors:
  # Lists the open files and sockets that lack FD_CLOEXEC.
  - &inherited {code: {file: process.cs, method: ListInheritable}, as: inherited, reply: {result: none}}
cases:
  trace-file:
    env: {DOTNET_EnableEventPipe: "1", DOTNET_EventPipeConfig: "EpConform-Agent:0:5", DOTNET_EventPipeOutputPath: "${dir}/open.nettrace"}
    steps: [{file: open.nettrace, reply: {count: 1}}, *inherited]
  perf-map:
    requires: [ipc.perf-maps]
    env: {DOTNET_PerfMapJitDumpPath: "${dir}"}
    steps: [{ipc: {command: EnablePerfMap, payload: [{u32: 3}]}}, *inherited]
