title: A profiler that is named during the startup pause starts with the runtime, which starts without a missing one
subjects: [ipc, startup]
rules: [COMMAND-1, COMMAND-10]
requires: [ipc.profilers, profiler.native]
ports: {tool: listening}
env: {DOTNET_DiagnosticPorts: "${port.tool}", DOTNET_EnableDiagnostics_Profiler: "1"}
paused: true
anchors:
  - &class {hex: 0102030405060708090a0b0c0d0e0f10}
cases:
  present: {with: {path: "${lib}/profiler.so", log: {text: "started;"}}}
  missing: {with: {path: "${dir}/none", log: {count: 0}}}
steps:
  # CoreCLR opens its port a moment before it pauses, and refuses the command until then.
  - ipc: {command: StartupProfiler, port: tool, payload: [*class, {string: "${path}"}]}
    eventually: 10000
  - {file: profiler.txt, as: not-yet, reply: {count: 0}}
  - ipc: {command: ResumeRuntime, port: tool}
  - mark: {name: started}
    rule: COMMAND-1
  - as: too-late
    ipc: {command: StartupProfiler, port: tool, payload: [*class, {string: "${lib}/profiler.so"}]}
    reply: {status: [OK, INVALIDARG]}
  - {file: profiler.txt, as: log, reply: "${log}"}
