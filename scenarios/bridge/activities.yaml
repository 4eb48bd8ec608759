title: The bridge starts and stops the activities of the sources that a session names, with their ids
subjects: [activities]
rules: [BRIDGE-2]
requires: [libraries]
session:
  providers:
    - name: Microsoft-Diagnostics-DiagnosticSource
      keywords: Events+IgnoreShortCutKeywords
      arguments: "FilterAndPayloadSpecs=\"[AS]EpConform.Source:-TraceId;SpanId;ParentSpanId;Kind\""
steps:
  - {code: {file: activities.cs, method: StartNested}, as: traced, reply: {created: true, recorded: true, unwanted: false}}
  - stop: main
  - {code: {file: activities.cs, method: StartNested}, as: afterwards, reply: {created: false}}
expect:
  - pairs:
      start: Microsoft-Diagnostics-DiagnosticSource/ActivityStart
      stop: Microsoft-Diagnostics-DiagnosticSource/ActivityStop
      same: [SourceName, ActivityName, Arguments.1.Value]
      count: 2
      depth: 2
  - name: ids
    fields:
      of: Microsoft-Diagnostics-DiagnosticSource/ActivityStart
      where: {ActivityName: Inner}
      are: {Arguments.0.Value: "${traced.trace}", Arguments.1.Value: "${traced.inner}", Arguments.2.Value: "${traced.outer}", Arguments.3.Value: Client}
