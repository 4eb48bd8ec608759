title: A second session on DiagnosticSourceEventSource does not remove the first session's filter
rules: [BRIDGE-3]
requires: [libraries]
sessions:
  first: {providers: [{name: Microsoft-Diagnostics-DiagnosticSource, keywords: Events+IgnoreShortCutKeywords, arguments: FilterAndPayloadSpecs=EpConform.Listener/First}]}
  second: {via: step, providers: [{name: Microsoft-Diagnostics-DiagnosticSource, keywords: Events+IgnoreShortCutKeywords, arguments: FilterAndPayloadSpecs=EpConform.Listener/Second}]}
anchors:
  - &first {of: Microsoft-Diagnostics-DiagnosticSource/Event, where: {EventName: First}}
steps:
  - {code: {file: bridge.cs, method: Write, args: [First]}, as: before}
  - start: second
  - {code: {file: bridge.cs, method: Write, args: [Second]}, as: own}
  - {code: {file: bridge.cs, method: Write, args: [First]}, as: beside}
expect:
  - name: before
    count: {<<: *first, during: before, equals: 1}
  - name: second
    count: {of: Microsoft-Diagnostics-DiagnosticSource/Event, session: second, where: {EventName: Second}, equals: 1}
  - name: beside
    count: {<<: *first, during: beside, equals: 1}
