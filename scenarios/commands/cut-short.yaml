title: A profiler, dump or startup hook command with a truncated payload gets BAD_ENCODING
subjects: [ipc]
rules: [IPC-8]
requires: [ipc.profilers]
anchors:
  - &clsid {hex: 0102030405060708090a0b0c0d0e0f10}
  - &bad {status: BAD_ENCODING}
# Each payload ends with a length of 1000, followed by no data, or by only "AB" in UTF-16 (0x420041).
steps:
  - as: client-data
    ipc: {command: AttachProfiler, payload: [{u32: 5}, *clsid, {string: "${dir}/none"}, {u32: 1000}]}
    reply: *bad
  - as: profiler-path
    ipc: {command: StartupProfiler, payload: [*clsid, {u32: 1000}, {u32: 0x420041}]}
    reply: *bad
  - as: dump-path
    when: [ipc.dumps]
    ipc: {command: CreateCoreDump, payload: [{u32: 1000}, {u32: 0x420041}]}
    reply: *bad
  - as: hook-path
    when: [ipc.startup-hooks]
    ipc: {command: ApplyStartupHook, payload: [{u32: 1000}, {u32: 0x420041}]}
    reply: *bad
  - ipc: ProcessInfo
  # Writes a marker event, which shows that managed code is running.
  - mark: {name: alive}
