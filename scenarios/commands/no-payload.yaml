title: A dump, profiler, perf map or startup hook command with no payload is refused, and the process survives
subjects: [ipc]
rules: [IPC-8]
cases:
  dump: {with: {command: CreateCoreDump}}
  attach-profiler: {with: {command: AttachProfiler}}
  startup-profiler: {with: {command: StartupProfiler}}
  perf-map: {with: {command: EnablePerfMap}, requires: [ipc.perf-maps]}
  startup-hook: {with: {command: ApplyStartupHook}, requires: [ipc.startup-hooks]}
steps:
  - {as: request, ipc: "${command}", reply: {status: [BAD_ENCODING, NOTSUPPORTED]}}
  - ipc: ProcessInfo
