title: Mono writes ClassFailed for a class whose base class is missing
subjects: [loader]
rules: [MONO-4]
requires: [events.mono-profiler]
env: {MONO_DIAGNOSTICS: --diagnostic-mono-profiler=enable}
session: {providers: ["Microsoft-DotNETRuntimeMonoProfiler:typeloading:5"]}
steps:
  - code: {file: bad-images.cs, method: UseTypeWithMissingBase}
    reply: {result: TypeLoadException}
expect:
  - count: {of: ClassFailed, equals: 1}
  - appears: {of: ClassFailed, field: ClassID, in: {of: ClassLoading}, earlier: true}
  # The payload is ClassID and ModuleID.
  - fields: {of: ClassFailed, are: {$size: 16, $level: 4, $frames: 0}}
