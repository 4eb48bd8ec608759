title: A NUL inside a string does not shift the fields after it
subjects: [payload]
rules: [SOURCE-5]
requires: [libraries]
session: {providers: [EpConform-Typed]}
steps:
  - code: {file: embedded-nul.cs, method: WithNul}
expect:
  - fields: {of: EpConform-Typed/Text, are: {after: 1234567}}
