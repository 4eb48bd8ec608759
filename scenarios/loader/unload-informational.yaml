title: At level 4 the methods of an unloaded assembly are reported without their names
subjects: [jit]
rules: [LOADER-2]
requires: [events.loader.detail]
session: {providers: ["Microsoft-Windows-DotNETRuntime:loader+jit+endenumeration:4"]}
steps:
  - code: {file: dynamic-assembly.cs, method: EmitAndUnload, args: [Fleeting]}
expect:
  # The token of the assembly's first and only method.
  - values: {of: MethodUnload, field: MethodToken, are: [0x06000001]}
  - fields: {of: MethodUnload, are: {MethodFlags: {has-flags: Jitted}}}
  - appears: {of: MethodUnload, field: ModuleID, in: {of: ModuleUnload, where: {ModuleILPath: Fleeting}}}
