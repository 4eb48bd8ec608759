title: A profiler cannot attach before the runtime starts, nor with a request that is truncated
subjects: [commands]
rules: [IPC-9]
requires: [ipc.profilers]
ports: {tool: listening}
env: {DOTNET_DiagnosticPorts: "${port.tool}"}
paused: true
anchors:
  - &timeout {u32: 5}
  - &class {hex: 0102030405060708090a0b0c0d0e0f10}
steps:
  - as: while-paused
    ipc: {command: 0x0301, port: tool, payload: [*timeout, *class, {string: "${dir}/none.so"}, {u32: 0}]}
    reply: {status: NOT_YET_AVAILABLE}
  - ipc: {command: ResumeRuntime, port: tool}
  - mark: {name: running}
  # Before .NET 11, a request that ends anywhere else is read past its end, and the answer depends on what lies there.
  - as: cut-in-the-path
    ipc: {command: 0x0301, port: tool, payload: [*timeout, *class, {u32: 1000}, {u32: 0x420041}]}
    reply: {status: BAD_ENCODING}
