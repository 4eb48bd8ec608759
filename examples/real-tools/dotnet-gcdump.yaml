title: dotnet-gcdump counts the objects that the program keeps
requires: [ipc.default-socket]
cases:
  by-name: {requires: [events.type-names], with: {type: EpConform.Agent.Node}}
  nameless: {unless: [events.type-names], with: {type: ""}}
steps:
  - retain: {count: 12345}
  - tool: [dotnet-gcdump, report, --process-id, "${pid}"]
    reply: {output: {matches: ".* 12[^0-9]{0,3}345  ${type}.*"}}
