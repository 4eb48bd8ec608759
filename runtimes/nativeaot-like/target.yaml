format: 1
family: nativeaot
command: ["${bin}/host-nativeaot-like"]
argument:
  command: ["${bin}/host-nativeaot-like", --fault, "${argument}"]
  hint: After the colon comes a fault from 'host-nativeaot-like --list-faults'.
hint: Build it with 'ninja'.
known-failures: known-failures.yaml
capabilities:
  - rundown
  - rundown.image
  - knobs.hex
  - knobs.strict
  - knobs.sampling-rate
  - knobs.stackwalk
  - knobs.buffering-mode

  - sampler
  - events.gc
  - events.allocation-sampling
  - events.suspension

  - ipc.default-socket
  - ipc.collect-tracing-3
  - ipc.collect-tracing-4
  - ipc.collect-tracing-5
  - ipc.collect-tracing-6
