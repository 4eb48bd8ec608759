title: A runtime without profilers refuses them, perf maps and startup hooks with NOTSUPPORTED
subjects: [commands]
rules: [IPC-9]
unless: [ipc.profilers]
anchors:
  - &class {hex: 0102030405060708090a0b0c0d0e0f10}
  - &path {string: "${dir}/none"}
  - &refused {status: NOTSUPPORTED}
steps:
  # A target that only leaves the commands out may still have them, but it cannot load a missing file.
  - {as: no-profiler, ipc: {command: 0x0301, payload: [{u32: 5}, *class, *path, {u32: 0}]}, reply: {status: {not: OK}}}
  - {as: attach-profiler, ipc: {command: 0x0301, payload: [{u32: 5}, *class, *path, {u32: 0}]}, reply: *refused, when: [no.ipc.profilers]}
  - {as: startup-profiler, ipc: {command: 0x0302, payload: [*class, *path]}, reply: *refused, when: [no.ipc.profilers]}
  - {as: enable-perf-map, ipc: {command: 0x0405, payload: [{u32: 1}]}, reply: *refused, when: [no.ipc.profilers]}
  - {as: disable-perf-map, ipc: {command: 0x0406}, reply: *refused, when: [no.ipc.profilers]}
  - {as: startup-hook, ipc: {command: 0x0407, payload: [*path]}, reply: *refused, when: [no.ipc.profilers]}
