title: A catch block has a start and a stop event, after which the exception ends
rules: [RUNTIME-9]
requires: [events.catch]
session:
  providers: ["Microsoft-Windows-DotNETRuntime:0x8000:4"]
steps:
  - throw: {count: 10}
expect:
  - order: {mode: cycle, events: [ExceptionThrown, ExceptionCatchStart, ExceptionCatchStop, ExceptionThrownStop]}
  - count: {of: ExceptionCatchStart, where: {MethodName: {contains: "Workloads::Throw"}}, equals: 10}
