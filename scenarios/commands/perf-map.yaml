title: After EnablePerfMap the perf map lists the methods compiled so far, and each new one until DisablePerfMap
subjects: [ipc, jit]
rules: [COMMAND-1, COMMAND-4, COMMAND-5]
requires: [ipc.perf-maps]
env: {DOTNET_PerfMapJitDumpPath: "${dir}", DOTNET_PerfMapEnabled: "0"}
anchors:
  # The types are 1 (both files), 2 (jitdump) and 3 (perf map).
  - &enable {ipc: {command: EnablePerfMap, payload: [{u32: 3}]}, reply: {result: 0}}
  - &disable {ipc: DisablePerfMap, reply: {result: 0}}
  # Before .NET 8.0.7, a path of exactly 41 characters loses its last one. exceptions/handlers shows that defect every time.
  - &map {file: "perf-${pid}.ma*"}
steps:
  - *disable
  - {as: type-0, ipc: {command: EnablePerfMap, payload: [{u32: 0}]}, reply: {status: INVALIDARG}, rule: COMMAND-4}
  - {as: type-4, ipc: {command: EnablePerfMap, payload: [{u32: 4}]}, reply: {status: INVALIDARG}, rule: COMMAND-4}
  - {<<: *map, as: before, reply: {count: 0}}
  - *enable
  - *enable
  - jit: {method: plain}
  - *disable
  - jit: {method: generic}
    rule: COMMAND-1
  - {<<: *map, as: earlier-method, reply: {text: {contains: "EpConform.Agent.Program::Main("}}}
  - {<<: *map, as: later-method, reply: {text: {contains: "EpConform.Agent.Compiled::Plain("}}}
  - {<<: *map, as: while-off, reply: {text: {not: {contains: "Compiled::Generic"}}}}
  - {<<: *map, as: lines, reply: {text: {matches: "((0x)?[0-9a-fA-F]+ [0-9a-fA-F]+ [^\n]+\n)+"}}}
  - *enable
  - *disable
  - {<<: *map, as: on-again, reply: {text: {contains: "Compiled::Generic"}}}
  - {file: "jit-*", as: no-jitdump, reply: {count: 0}, rule: COMMAND-4}
