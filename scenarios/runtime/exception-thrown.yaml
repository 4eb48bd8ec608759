title: Each throw writes one ExceptionThrown, with the exception's type, message and HRESULT
subjects: [exceptions]
rules: [RUNTIME-7]
session:
  providers: ["Microsoft-Windows-DotNETRuntime:exception:2"]
steps:
  - throw: {count: 250, threads: 4, message: "Größe ≠ 0"}
    when: [threads]
  - throw: {count: 1000, message: "Größe ≠ 0"}
    unless: [threads]
expect:
  - count: {of: ExceptionThrown, equals: 1000}
  - name: per-thread
    when: [threads]
    count: {of: ExceptionThrown, per: thread, equals: 250}
  - fields:
      of: ExceptionThrown
      # The HRESULT is COR_E_INVALIDOPERATION.
      are: {ExceptionType: System.InvalidOperationException, ExceptionMessage: "Größe ≠ 0", ExceptionHRESULT: 0x80131509}
