title: At level Informational a JIT-compiled method has a load event and no MethodJittingStarted
subjects: [jit]
rules: [RUNTIME-15]
requires: [events.jit]
session:
  providers: ["Microsoft-Windows-DotNETRuntime:jit:4"]
steps:
  # Without ReadyToRun code, reading the request compiles some of the framework.
  - load-type: {type: plain}
  - jit: {method: generic}
  - jit: {method: plain}
    as: plain
expect:
  # The agent may compile a small caller as well.
  - count: {of: [MethodLoad, MethodLoadVerbose], during: plain, min: 1, max: 3}
  - absent: {of: MethodJittingStarted}
