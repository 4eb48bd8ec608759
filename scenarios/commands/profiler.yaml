title: A profiler attaches with its client data after failed requests, and a second one is refused
subjects: [ipc]
rules: [COMMAND-1, COMMAND-9]
requires: [ipc.profilers, profiler.native]
env: {DOTNET_EnableDiagnostics_Profiler: "1"}
anchors:
  - &timeout {u32: 10000}
  - &clsid {hex: 0102030405060708090a0b0c0d0e0f10}
  - &library {string: "${lib}/profiler.so"}
  # The last two items are the client data: 3 bytes, "abc".
  - &attach {command: AttachProfiler, payload: [*timeout, *clsid, *library, {u32: 3}, {hex: "616263"}]}
session: {providers: [EpConform-Agent]}
steps:
  - as: missing-library
    ipc: {command: AttachProfiler, payload: [*timeout, *clsid, {string: "${dir}/none"}, {u32: 0}]}
    # ERROR_MOD_NOT_FOUND.
    reply: {status: "0x8007007e"}
  - as: unknown-class
    ipc: {command: AttachProfiler, payload: [*timeout, {u64: 1}, {u64: 1}, *library, {u32: 0}]}
    # CLASS_E_CLASSNOTAVAILABLE.
    reply: {status: "0x80040111"}
  - {as: attach, ipc: *attach, reply: {result: 0}}
  # CORPROF_E_PROFILER_ALREADY_ACTIVE.
  - {as: second, ipc: *attach, reply: {status: "0x8013136a"}}
  # The test profiler logs its callbacks to this file.
  - {file: profiler.txt, as: log, reply: {text: "attaching:abc;attached;"}}
  - emit: {count: 3}
expect:
  - count: {of: EpConform-Agent/Tick, equals: 3}
    rule: COMMAND-1
