format: 2
title: With nearly every keyword enabled from startup, the GC, loader, JIT and threading events agree with one another
subjects: [gc, jit, loader, threading]
rules: [PROGRAM-1]
requires: [libraries, threads, events.jit.detail, events.gc.detail, events.binder]
# Other scenarios enable few keywords each. The invariants of docs/invariants.md that compare one keyword's events with
# another's, or with the rundown, have their input here.
cases:
  default: {with: {rundown: true}, requires: [no.ipc.collect-tracing-4]}
  threads: {with: {rundown: default+threading}, requires: [ipc.collect-tracing-4]}
session:
  via: suspended
  rundown: "${rundown}"
  providers:
    - "Microsoft-Windows-DotNETRuntime:gc+gchandle+assemblyloader+loader+jit+ngen+endenumeration+jittracing+interop\
      +contention+exception+threading+jittedmethodiltonativemap+type+gcheapsurvivalandmovement+gcheapandtypenames\
      +compilation+compilationdiagnostic+methoddiagnostic+typediagnostic+waithandle:5"
    - Microsoft-Windows-DotNETRuntimePrivate:gc+gchandle:5
steps:
  - {load: {name: EpConform.Listed, use: true}}
  - {jit: {method: generic}}
  - {throw: {count: 2}}
  - {contend: {count: 5}}
  - {pool: {workers: 2}}
  - {allocate: {count: 3, bytes: 200000}}
  - {allocate: {count: 300, bytes: 1000}}
  - {gc: {count: 3, generation: 0}}
  - {gc: {count: 3, generation: 1}}
  - {finalize: {count: 100}, repeat: 3}
  - {gc: {count: 3, mode: compacting}}
  # Loads EpConform.Dependency into a collectible AssemblyLoadContext, and unloads it.
  - unload
expect:
  - name: collections
    count: {of: GCHeapStats, min: 12}
