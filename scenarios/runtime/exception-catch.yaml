title: A catch block writes ExceptionCatchStart and ExceptionCatchStop, followed by ExceptionThrownStop
subjects: [exceptions]
rules: [RUNTIME-9]
requires: [events.catch]
cases:
  default: {requires: [no.events.mono-profiler]}
  # Mono reports catch blocks only if it is asked to at startup.
  asked:
    requires: [events.mono-profiler]
    env: {MONO_DIAGNOSTICS: --diagnostic-mono-profiler=exception}
session:
  providers: ["Microsoft-Windows-DotNETRuntime:exception:4"]
steps:
  - throw: {count: 10}
expect:
  - order: {mode: cycle, events: [ExceptionThrown, ExceptionCatchStart, ExceptionCatchStop, ExceptionThrownStop]}
  - count: {of: ExceptionCatchStart, where: {MethodName: {matches: ".*Workloads::?Throw.*"}}, equals: 10}
