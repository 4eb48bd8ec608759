title: A collectible AssemblyBuilder has the flags Dynamic and Collectible, and its methods are unloaded with it
subjects: [jit]
rules: [LOADER-2]
requires: [events.loader.detail]
# The EndEnumeration keyword asks for the methods of whatever is unloaded.
session: {providers: ["Microsoft-Windows-DotNETRuntime:loader+jit+endenumeration:5"]}
steps:
  - code: {file: dynamic-assembly.cs, method: EmitAndUnload, args: [Fleeting]}
expect:
  - name: assembly
    pairs:
      start: AssemblyLoad
      stop: AssemblyUnload
      where: {FullyQualifiedAssemblyName: {starts-with: "Fleeting,"}, AssemblyFlags: Dynamic|Collectible}
      by: AssemblyID
      nested: false
      count: 1
  - name: method
    pairs:
      start: MethodLoadVerbose
      stop: MethodUnloadVerbose
      where: {MethodNamespace: Emitted}
      by: MethodID
      same: [ModuleID, MethodStartAddress]
      nested: false
      count: 1
