title: An exception's event says where it was thrown
rules: [RUNTIME-8]
session:
  providers: ["Microsoft-Windows-DotNETRuntime:0x8000:2"]
steps:
  - throw: {count: 1}
expect:
  - values: {of: ExceptionThrown, field: ExceptionEIP, are: [{not: 0}]}
