title: DiagnosticSourceEventSource forwards the events that a session names, with the properties that it names
rules: [BRIDGE-1]
requires: [libraries]
session:
  providers:
    - name: Microsoft-Diagnostics-DiagnosticSource
      keywords: Events+IgnoreShortCutKeywords
      # Of the event Chosen, only the properties after ":-". Of the event Whole, all of them.
      arguments: "FilterAndPayloadSpecs=\"EpConform.Listener/Chosen:-Verb;Port=Address.Port\nEpConform.Listener/Whole\""
anchors:
  - &events {of: Microsoft-Diagnostics-DiagnosticSource/Event}
steps:
  - {code: {file: bridge.cs, method: Write, args: [Chosen]}, reply: {result: true}}
  - {code: {file: bridge.cs, method: Write, args: [Unwanted]}, as: unwanted, reply: {result: false}}
  - code: {file: bridge.cs, method: Write, args: [Whole]}
  - stop: main
  - {code: {file: bridge.cs, method: Write, args: [Chosen]}, as: afterwards, reply: {result: false}}
expect:
  - values: {<<: *events, where: {SourceName: EpConform.Listener}, field: EventName, are: [Chosen, Whole]}
  - name: chosen
    fields:
      <<: *events
      where: {EventName: Chosen}
      are: {Arguments: {length: 2}, Arguments.0.Key: Verb, Arguments.0.Value: get, Arguments.1.Key: Port, Arguments.1.Value: "80"}
  - name: whole
    fields: {<<: *events, where: {EventName: Whole}, are: {Arguments: {length: 3}, Arguments.0.Key: [Number, Verb, Address], Arguments.0.Value: ["7", get, {contains: Address}]}}
  - name: listener
    count: {of: Microsoft-Diagnostics-DiagnosticSource/NewDiagnosticListener, where: {SourceName: EpConform.Listener}, min: 1}
