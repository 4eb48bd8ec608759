title: DiagnosticSourceEventSource reports the start and stop of each Activity of the sources that a session names, with its ids
subjects: [activities]
rules: [BRIDGE-2]
requires: [libraries]
session:
  providers:
    - name: Microsoft-Diagnostics-DiagnosticSource
      keywords: Events+IgnoreShortCutKeywords
      # [AS] selects an ActivitySource. After ":-" come the only properties to report, which become Arguments.0 to 3.
      arguments: "FilterAndPayloadSpecs=\"[AS]EpConform.Source:-TraceId;SpanId;ParentSpanId;Kind\""
steps:
  - {code: {file: activities.cs, method: StartNested}, as: traced, reply: {created: true, recorded: true, unwanted: false}}
  - stop: main
  - {code: {file: activities.cs, method: StartNested}, as: afterwards, reply: {created: false}}
expect:
  - pairs:
      start: Microsoft-Diagnostics-DiagnosticSource/ActivityStart
      stop: Microsoft-Diagnostics-DiagnosticSource/ActivityStop
      same: [SourceName, ActivityName, Arguments.1.Key, Arguments.1.Value]
      count: 2
      depth: 2
  - name: ids
    fields:
      of: Microsoft-Diagnostics-DiagnosticSource/ActivityStart
      where: {ActivityName: Inner}
      are: {Arguments.0.Key: TraceId, Arguments.0.Value: "${traced.trace}", Arguments.1.Value: "${traced.inner}", Arguments.2.Value: "${traced.outer}", Arguments.3.Value: Client}
