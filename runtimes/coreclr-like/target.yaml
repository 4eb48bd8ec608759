format: 1
family: coreclr
command: ["${bin}/host-coreclr-like"]
argument:
  command: ["${bin}/host-coreclr-like", --fault, "${argument}"]
  hint: After the colon comes a fault from 'host-coreclr-like --list-faults'.
hint: Build it with 'ninja'.
known-failures: known-failures.yaml
capabilities:
  - eventpipe.net11
  - knobs.coreclr
  - knobs.perf-map
  - knobs.diagnostics-ipc
  - knobs.streams-by-default
  - no.knobs.decimal-rate

  - sampler
  - sampler.steady-type
  - events.managed-code
  - events.dotnet-gc
  - events.suspension.all
  - events.allocation-sampling
  - events.thread
  - events.binder
  - no.events.mono-profiler
  - counters.runtime

  - ipc.default-socket
  - ipc.user-events
  - ipc.coreclr
  - profiler.native
