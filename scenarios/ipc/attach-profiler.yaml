title: A profiler cannot attach before the runtime starts, nor with a request that is cut short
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
  - as: cut-in-the-class
    ipc: {command: 0x0301, port: tool, payload: [*timeout, {u32: 0}]}
    reply: {status: BAD_ENCODING}
    # CoreCLR reads the class past the end of the request, so its answer depends on what lies there.
    # On Linux that gives the right error, and on Windows an attempt to load a library.
    unless: [ipc.named-pipe]
  - as: no-path
    ipc: {command: 0x0301, port: tool, payload: [*timeout, *class]}
    reply: {status: BAD_ENCODING}
