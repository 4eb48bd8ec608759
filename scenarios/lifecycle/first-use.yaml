format: 2
title: One thread may enable System.Diagnostics.Metrics while another is the first to rent an array
subjects: [eventlistener, metrics]
rules: [LIFECYCLE-1]
requires: [libraries, threads, events.binder, events.coreclr]
unless: [host.native, host.single-file]
# One example; `epconform explore --matrix first-uses` has every combination. The hook kills a process that deadlocks.
env:
  DOTNET_STARTUP_HOOKS: "${lib}/agent/plugins/EpConform.FirstUse.dll"
  EPCONFORM_ENABLE: System.Diagnostics.Metrics
  EPCONFORM_FIRST_USE: array-pool
steps:
  - {file: hook.txt, as: hook, reply: {count: 1}}
