title: Loading a generic instantiation writes TypeLoadStop with the type's handle and its full name
rules: [LOADER-3]
requires: [events.loader.detail]
session: {providers: ["Microsoft-Windows-DotNETRuntime:typediagnostic:5"]}
steps:
  - {code: {file: generic-type.cs, method: Instantiate}, as: type}
expect:
  - fields: {of: TypeLoadStop, where: {TypeID: "${type.id}"}, are: {TypeName: {matches: "Pair`2.System.Int16,System.Guid."}}}
  - pairs: {start: TypeLoadStart, stop: TypeLoadStop, thread: agent, by: TypeLoadStartID}
