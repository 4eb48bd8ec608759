format: 1
family: nativeaot
command: ["${bin}/host-nativeaot-like"]
argument:
  command: ["${bin}/host-nativeaot-like", --fault, "${argument}"]
  hint: After the colon comes a fault from 'host-nativeaot-like --list-faults'.
hint: Build it with 'ninja'.
known-failures: known-failures.yaml
capabilities:
  - eventpipe.net11
  - knobs.nativeaot
  - sampler
  - events.dotnet-gc
  - events.allocation-sampling
  - rundown
  - rundown.image
  - ipc.default-socket
  - ipc.user-events
  - no.ipc.profilers
