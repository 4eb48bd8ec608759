title: Hardware exceptions, and exceptions with empty or very long messages, write ExceptionThrown
rules: [THROW-2]
session: {providers: ["Microsoft-Windows-DotNETRuntime:exception:2"]}
steps:
  - code: {file: throws.cs, method: ThrowAndCatch, args: ["null"]}
  - code: {file: throws.cs, method: ThrowAndCatch, args: [zero]}
  - {code: {file: throws.cs, method: ThrowAndCatch, args: [long]}, as: long}
  - {code: {file: throws.cs, method: ThrowAndCatch, args: [empty]}, as: empty}
expect:
  - name: types
    values:
      of: ExceptionThrown
      field: ExceptionType
      are: [System.NullReferenceException, System.DivideByZeroException, System.FormatException, System.FormatException]
  # E_POINTER, COR_E_DIVIDEBYZERO and COR_E_FORMAT.
  - name: results
    values: {of: ExceptionThrown, field: ExceptionHRESULT, are: [0x80004003, 0x80020012, 0x80131537, 0x80131537]}
  - name: long
    values: {of: ExceptionThrown, during: long, field: ExceptionMessage, are: [{length: 20000}]}
  - name: empty
    values: {of: ExceptionThrown, during: empty, field: ExceptionMessage, are: [""]}
