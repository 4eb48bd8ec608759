title: AttachProfiler is refused before the runtime has started, and when the request is truncated
subjects: [commands]
rules: [IPC-9]
requires: [ipc.profilers]
ports: {tool: listening}
env: {DOTNET_DiagnosticPorts: "${port.tool}"}
paused: true
anchors:
  - &timeout {u32: 5}
  - &clsid {hex: 0102030405060708090a0b0c0d0e0f10}
# Command 0x0301 is AttachProfiler: a timeout, a CLSID, a path and client data.
steps:
  - as: while-paused
    ipc: {command: 0x0301, port: tool, payload: [*timeout, *clsid, {string: "${dir}/none.so"}, {u32: 0}]}
    reply: {status: NOT_YET_AVAILABLE}
  - ipc: {command: ResumeRuntime, port: tool}
  # Writes a marker event, which shows that managed code is running.
  - mark: {name: running}
  # Before .NET 11, a request that ends anywhere else is read past its end, and the answer depends on what lies there.
  - as: cut-in-the-path
    # The path claims 1000 characters, and has only "AB".
    ipc: {command: 0x0301, port: tool, payload: [*timeout, *clsid, {u32: 1000}, {u32: 0x420041}]}
    reply: {status: BAD_ENCODING}
