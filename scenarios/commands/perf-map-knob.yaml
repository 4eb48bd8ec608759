title: DOTNET_PerfMapEnabled chooses between the perf map, the jitdump and both
subjects: [config, ipc, jit]
rules: [COMMAND-4]
requires: [knobs.perf-map]
env: {DOTNET_PerfMapEnabled: "${value}", DOTNET_PerfMapJitDumpPath: "${dir}"}
cases:
  both: {with: {value: 1, maps: 1, jitdumps: 1}}
  jitdump: {with: {value: 2, maps: 0, jitdumps: 1}}
  map: {with: {value: 3, maps: 1, jitdumps: 0}}
steps:
  - quit
  # The name is a pattern because, before .NET 8.0.7, a path of exactly 41 characters loses its last one.
  - {file: "perf-${pid}.ma*", as: map, reply: {count: "${maps}"}}
  - {file: "jit-${pid}.dump", as: jitdump, reply: {count: "${jitdumps}"}}
