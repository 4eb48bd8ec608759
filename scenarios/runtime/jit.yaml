title: A method writes MethodJittingStarted and MethodLoadVerbose, once each
subjects: [jit]
rules: [RUNTIME-14]
requires: [events.jit]
session:
  providers: ["Microsoft-Windows-DotNETRuntime:jit:5"]
anchors:
  - &ours {MethodNamespace: EpConform.Agent.Compiled}
steps:
  - jit: {method: plain}
    repeat: 2
  - jit: {method: generic}
  # This method uses a type with an invalid layout, so its compilation starts and fails.
  - jit: {method: broken}
    reply: {compiled: false}
expect:
  - name: started
    values: {of: MethodJittingStarted, where: *ours, field: MethodName, are: [Plain, Generic, Broken]}
  - name: loaded
    values: {of: MethodLoadVerbose, where: *ours, field: MethodName, are: [Plain, Generic]}
  - pairs:
      start: MethodJittingStarted
      stop: MethodLoadVerbose
      where: {MethodNamespace: EpConform.Agent.Compiled, MethodName: [Plain, Generic]}
      by: MethodID
      same: [ModuleID, MethodToken, MethodName, MethodSignature]
      count: 2
  - fields: {of: MethodLoadVerbose, where: *ours, are: {MethodSize: {max: 256}}}
