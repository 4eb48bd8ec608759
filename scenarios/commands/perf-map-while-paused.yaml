title: A perf map that is enabled during the startup pause lists the program's methods
subjects: [ipc, jit, startup]
rules: [COMMAND-1, COMMAND-5]
requires: [ipc.perf-maps]
ports: {tool: listening}
env: {DOTNET_DiagnosticPorts: "${port.tool}", DOTNET_PerfMapJitDumpPath: "${dir}", DOTNET_PerfMapEnabled: "0"}
paused: true
steps:
  - ipc: {command: DisablePerfMap, port: tool}
  # Type 3 is the perf map without a jitdump.
  - ipc: {command: EnablePerfMap, port: tool, payload: [{u32: 3}]}
  - ipc: {command: ResumeRuntime, port: tool}
    rule: COMMAND-1
  - jit: {method: plain}
  - quit
  - {file: "perf-${pid}.map", as: map, reply: {text: {contains: "EpConform.Agent.Compiled::Plain("}}}
