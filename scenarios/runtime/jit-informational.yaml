format: 2
title: At level Informational a JIT-compiled method has a load event and no MethodJittingStarted
subjects: [jit]
rules: [RUNTIME-15]
requires: [events.jit]
sessions:
  main: {providers: ["Microsoft-Windows-DotNETRuntime:jit:4"]}
  verbose: {via: step, providers: ["Microsoft-Windows-DotNETRuntime:jit:5"]}
steps:
  # Without ReadyToRun code, reading the request compiles some of the framework.
  - load-type: {type: plain}
  - jit: {method: generic}
  - jit: {method: plain}
    as: plain
  - start: verbose
  - jit: {method: broken}
expect:
  # The agent may compile a small caller as well.
  - count: {of: [MethodLoad, MethodLoadVerbose], during: plain, min: 1, max: 3}
  - absent: {of: MethodJittingStarted}
  # Shows that the runtime does write the start event.
  - {name: verbose, count: {session: verbose, of: MethodJittingStarted}}
# Known failures refer to the case by this name.
cases: {ipc: {}}
