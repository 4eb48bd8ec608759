title: dotnet-stack shows a sleeping thread's methods, innermost first
requires: [ipc.default-socket, sampler, rundown.methods]
steps:
  - spawn: {work: sleep, depth: 3}
  - tool: [dotnet-stack, report, --process-id, "${pid}"]
    reply:
      output: {matches: ".*Workloads.Sleep[^\n]*\n([^\n]*Workloads.Descend[^\n]*\n){3}.*"}
  - join
