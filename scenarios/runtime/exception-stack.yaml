title: ExceptionThrown has the stack of the throwing method
subjects: [exceptions, stacks]
rules: [RUNTIME-8]
requires: [rundown.methods]
session:
  providers: ["Microsoft-Windows-DotNETRuntime:exception:2"]
  rundown: true
steps:
  - throw: {count: 3, depth: 2}
expect:
  - count: {of: ExceptionThrown, equals: 3}
  - stack: {of: ExceptionThrown, has: ["*Workloads.Throw", "*Workloads.Descend", "*Workloads.Descend", "EpConform.Agent.Program.*"]}
