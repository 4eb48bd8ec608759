title: dotnet-counters shows the working set of the process
requires: [ipc.default-socket, counters.runtime]
steps:
  - tool: [dotnet-counters, collect, --process-id, "${pid}", --duration, "00:00:04", --output, counters.csv]
  - file: counters.csv
    reply: {text: {matches: ".*,System.Runtime,[^,]*[Ww]orking.[Ss]et[^,]*,Metric,[1-9].*"}}
