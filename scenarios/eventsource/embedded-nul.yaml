title: A NUL inside a string does not shift the fields after it
subjects: [payload]
rules: [SOURCE-5]
requires: [libraries]
session: {providers: [EpConform-Typed]}
steps:
  - code: {file: embedded-nul.cs, method: WithNul}
expect:
  # The last field, `after`, always holds 1234567. It reads wrong if a field before it has the wrong size.
  - fields: {of: EpConform-Typed/Text, are: {after: 1234567}}
