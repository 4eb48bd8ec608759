title: An enum based on byte has the size that its metadata declares
subjects: [payload]
rules: [SOURCE-3]
requires: [libraries]
session: {providers: [EpConform-Typed]}
steps:
  - code: {file: narrow-enum.cs, method: WithNarrowEnum}
expect:
  # The last field, `after`, always holds 1234567. It reads wrong if a field before it has the wrong size.
  - fields: {of: EpConform-Typed/NarrowEnum, are: {narrow: 200, after: 1234567}}
