title: A profiler that StartupProfiler names during the startup pause is loaded at startup, and a missing one is ignored
subjects: [ipc, startup]
rules: [COMMAND-1, COMMAND-10]
requires: [ipc.profilers, profiler.native]
ports: {tool: listening}
env: {DOTNET_DiagnosticPorts: "${port.tool}", DOTNET_EnableDiagnostics_Profiler: "1"}
paused: true
anchors:
  - &clsid {hex: 0102030405060708090a0b0c0d0e0f10}
cases:
  present: {with: {path: "${lib}/profiler.so", log: {text: "started;"}}}
  missing: {with: {path: "${dir}/none", log: {count: 0}}}
steps:
  # CoreCLR opens its port a moment before it pauses, and refuses the command until then.
  - ipc: {command: StartupProfiler, port: tool, payload: [*clsid, {string: "${path}"}]}
    eventually: 10000
  # The test profiler logs its callbacks to this file.
  - {file: profiler.txt, as: not-yet, reply: {count: 0}}
  - ipc: {command: ResumeRuntime, port: tool}
  # Writes a marker event, which shows that managed code is running.
  - mark: {name: started}
    rule: COMMAND-1
  - as: too-late
    ipc: {command: StartupProfiler, port: tool, payload: [*clsid, {string: "${lib}/profiler.so"}]}
    reply: {status: [OK, INVALIDARG]}
  - {file: profiler.txt, as: log, reply: "${log}"}
