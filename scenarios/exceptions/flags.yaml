title: ExceptionFlags says whether an exception has an inner exception, is nested, or is rethrown
rules: [THROW-3]
requires: [events.handlers]
session: {providers: ["Microsoft-Windows-DotNETRuntime:exception:2"]}
steps:
  - {code: {file: throws.cs, method: ThrowAndCatch, args: [inner]}, as: inner}
  - {code: {file: throws.cs, method: ThrowAndCatch, args: [new]}, as: nested}
  - {code: {file: throws.cs, method: ThrowAndCatch, args: [again]}, as: again}
expect:
  # 0x1 is HasInnerException, 0x2 Nested and 0x4 ReThrown. 0x10 (CLSCompliant) is set for every System.Exception.
  - name: inner
    values: {of: ExceptionThrown, during: inner, field: ExceptionFlags, are: [0x11]}
  - name: nested
    values: {of: ExceptionThrown, during: nested, field: ExceptionFlags, are: [0x10, 0x12]}
  - name: again
    values: {of: ExceptionThrown, during: again, field: ExceptionFlags, are: [0x10, [0x14, 0x16]]}
