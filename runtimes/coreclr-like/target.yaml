format: 1
family: coreclr
command: ["${bin}/host-coreclr-like"]
argument:
  command: ["${bin}/host-coreclr-like", --fault, "${argument}"]
  hint: After the colon comes a fault from 'host-coreclr-like --list-faults'.
hint: Build it with 'ninja'.
known-failures: known-failures.yaml
capabilities:
  - rundown
  - knobs.hex
  - knobs.complus
  - knobs.sampling-rate
  - knobs.rundown
  - knobs.stackwalk
  - knobs.buffering-mode
  - knobs.perf-map
  - knobs.diagnostics-ipc
  - knobs.large-buffer
  - knobs.streams-by-default
  - knobs.stacks-by-default

  - sampler
  - sampler.steady-type
  - events.gc
  - events.allocation-sampling
  - events.type-names
  - events.jit
  - events.catch
  - events.thread
  - events.suspension
  - events.suspension.all
  - events.binder
  - rundown.methods

  - ipc.default-socket
  - ipc.collect-tracing-3
  - ipc.collect-tracing-4
  - ipc.collect-tracing-5
  - ipc.collect-tracing-6
  - ipc.profilers
  - ipc.dumps
  - ipc.dump-3
  - ipc.perf-maps
  - ipc.startup-hooks
  - profiler.native
  - counters.runtime
