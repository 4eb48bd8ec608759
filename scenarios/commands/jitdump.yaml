title: The jitdump file holds whole records, and one names each JIT-compiled method
subjects: [ipc, jit]
rules: [COMMAND-6]
env: {DOTNET_PerfMapJitDumpPath: "${dir}", DOTNET_PerfMapEnabled: "0"}
anchors:
  - &jit {jit: {method: plain}}
  # A jitdump has a 40-byte header that starts with "DTiJ", and then records that give their size at offset 4.
  - &whole
    as: records
    file: {name: "jit-${pid}.dump", records: {from: 40, size-at: 4}}
    # `left-over` counts the bytes after the last whole field or record.
    reply: {hex: {starts-with: 4454694a}, left-over: 0}
  - &named {file: "jit-${pid}.dump", as: method, reply: {text: {contains: "EpConform.Agent.Compiled::Plain("}}}
cases:
  knob:
    requires: [knobs.perf-map]
    # Here and in EnablePerfMap, 2 asks for the jitdump alone.
    env: {DOTNET_PerfMapEnabled: "2"}
    steps: [*jit, quit, *whole, *named]
  command:
    requires: [ipc.perf-maps]
    steps:
      - ipc: {command: EnablePerfMap, payload: [{u32: 2}]}
      - *jit
      - ipc: DisablePerfMap
      - *whole
      - *named
