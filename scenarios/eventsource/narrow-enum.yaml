title: An enum based on byte has the size that its metadata declares
subjects: [payload]
rules: [SOURCE-3]
requires: [libraries]
session: {providers: [EpConform-Typed]}
steps:
  - code: {file: narrow-enum.cs, method: WithNarrowEnum}
expect:
  - fields: {of: EpConform-Typed/NarrowEnum, are: {narrow: 200, after: 1234567}}
