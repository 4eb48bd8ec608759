title: Loading an assembly writes AssemblyLoad, ModuleLoad and DomainModuleLoad
rules: [LOADER-1]
requires: [events.loader.detail]
session: {providers: ["Microsoft-Windows-DotNETRuntime:loader:4"]}
anchors:
  - &file {ModuleILPath: {ends-with: System.Formats.Asn1.dll}}
steps:
  - {code: {file: framework-assembly.cs, method: LoadFromFramework, args: [System.Formats.Asn1]}, as: first}
  - {code: {file: framework-assembly.cs, method: LoadFromFramework, args: [System.Formats.Asn1]}, as: again}
expect:
  - name: once
    count: {of: AssemblyLoad, where: {FullyQualifiedAssemblyName: "${first.result}"}, equals: 1}
  - pairs: {start: ModuleLoad, stop: DomainModuleLoad, where: *file, by: ModuleID, same: [AssemblyID, ModuleFlags], count: 1}
  - name: symbols
    fields:
      of: ModuleLoad
      where: *file
      are: {ManagedPdbSignature: {not: 00000000-0000-0000-0000-000000000000}, ManagedPdbAge: 1, ManagedPdbBuildPath: {ends-with: System.Formats.Asn1.pdb}}
