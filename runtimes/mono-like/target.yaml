format: 1
family: mono
command: ["${bin}/host-mono-like"]
argument:
  command: ["${bin}/host-mono-like", --fault, "${argument}"]
  hint: After the colon comes a fault from 'host-mono-like --list-faults'.
hint: Build it with 'ninja'.
known-failures: known-failures.yaml
without: [unloading]
capabilities:
  - rundown
  - rundown.checkpoints
  - events.mono-profiler
  - sampler.hertz-control
  - knobs.complus
  - knobs.sampling-rate
  - knobs.rundown
  - knobs.stackwalk
  - knobs.mono-diagnostics
  - knobs.stacks-by-default

  - sampler
  - sampler.steady-type
  - events.type-names
  - events.jit
  - events.catch
  - events.thread
  - rundown.methods

  - ipc.default-socket
  - ipc.collect-tracing-3
  - ipc.collect-tracing-4
  - ipc.collect-tracing-5
  - ipc.collect-tracing-6
