title: Without Mono's `exception` profiler option, the profiler and runtime providers report a throw, but no catch clause
subjects: [exceptions]
rules: [MONO-1]
requires: [events.mono-profiler]
env: {MONO_DIAGNOSTICS: --diagnostic-mono-profiler=enable}
session: {providers: ["Microsoft-DotNETRuntimeMonoProfiler:exception:4", "Microsoft-Windows-DotNETRuntime:exception:4"]}
steps:
  - throw
expect:
  - order: {mode: exact, events: [ExceptionThrow, ExceptionThrown, ExceptionThrownStop]}
  - absent: {of: [ExceptionClause, ExceptionCatchStart, ExceptionCatchStop]}
