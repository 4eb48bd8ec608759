format: 1
family: mono
command: ["${bin}/host-mono-like"]
argument:
  command: ["${bin}/host-mono-like", --fault, "${argument}"]
  hint: After the colon comes a fault from 'host-mono-like --list-faults'.
hint: Build it with 'ninja'.
known-failures: known-failures.yaml
without: [unloading, knobs.buffering-mode]
capabilities:
  - eventpipe.net11
  - knobs.mono
  - knobs.mono-diagnostics
  - sampler
  - sampler.steady-type
  - sampler.hertz-control
  - events.managed-code
  - events.thread
  - events.mono-profiler
  - rundown.checkpoints
  - ipc.default-socket
  - no.ipc.profilers
