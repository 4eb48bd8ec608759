title: ExceptionThrown has the address of the throw
subjects: [exceptions]
rules: [RUNTIME-8]
session:
  providers: ["Microsoft-Windows-DotNETRuntime:exception:2"]
  rundown: true
steps:
  - throw: {count: 1}
expect:
  - values: {of: ExceptionThrown, field: ExceptionEIP, are: [{not: 0}]}
  # An address that is not 0 may still be no address of code.
  - name: in-the-thrower
    when: [rundown.methods]
    absent: {of: ExceptionThrown, where: {ExceptionEIP: {not: 0}, ExceptionEIP.$method: {not: EpConform.Agent.Workloads.Throw}}}
