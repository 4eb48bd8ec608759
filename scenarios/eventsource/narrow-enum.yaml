title: An enum of one byte takes the room that its metadata says
subjects: [payload]
rules: [SOURCE-3]
requires: [libraries]
session: {providers: [EpConform-Typed]}
steps:
  - code: {file: narrow-enum.cs, method: WithNarrowEnum}
expect:
  - fields: {of: EpConform-Typed/NarrowEnum, are: {narrow: 200, after: 1234567}}
