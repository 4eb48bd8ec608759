title: A runtime without profiler support answers NOTSUPPORTED to the profiler, perf map and startup hook commands
subjects: [commands]
rules: [IPC-9]
unless: [ipc.profilers]
anchors:
  - &clsid {hex: 0102030405060708090a0b0c0d0e0f10}
  - &path {string: "${dir}/none"}
  - &refused {status: NOTSUPPORTED}
steps:
  # Command 0x0301 is AttachProfiler. A target that does not declare it may still have it, but cannot load a missing file.
  - {as: no-profiler, ipc: {command: 0x0301, payload: [{u32: 5}, *clsid, *path, {u32: 0}]}, reply: {status: {not: OK}}}
  - {as: attach-profiler, ipc: {command: 0x0301, payload: [{u32: 5}, *clsid, *path, {u32: 0}]}, reply: *refused, when: [no.ipc.profilers]}
  - {as: startup-profiler, ipc: {command: 0x0302, payload: [*clsid, *path]}, reply: *refused, when: [no.ipc.profilers]}
  - {as: enable-perf-map, ipc: {command: 0x0405, payload: [{u32: 1}]}, reply: *refused, when: [no.ipc.profilers]}
  - {as: disable-perf-map, ipc: {command: 0x0406}, reply: *refused, when: [no.ipc.profilers]}
  - {as: startup-hook, ipc: {command: 0x0407, payload: [*path]}, reply: *refused, when: [no.ipc.profilers]}
