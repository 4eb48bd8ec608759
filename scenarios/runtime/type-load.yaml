title: A type's first use writes TypeLoadStart and TypeLoadStop
subjects: [loader]
rules: [RUNTIME-16]
requires: [events.jit]
session:
  providers: ["Microsoft-Windows-DotNETRuntime:typediagnostic:5"]
steps:
  - load-type: {type: plain}
    as: first
  - load-type: {type: plain}
    as: again
expect:
  - pairs: {start: TypeLoadStart, stop: TypeLoadStop, during: first, thread: agent, by: TypeLoadStartID}
  # A runtime may load a type in several steps.
  - count: {of: TypeLoadStop, during: first, where: {TypeName: EpConform.Agent.PlainType}, distinct: TypeID, equals: 1}
  - absent: {of: TypeLoadStop, during: again, where: {TypeName: EpConform.Agent.PlainType}}
