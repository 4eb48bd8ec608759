title: Each field type of a self-describing event is described in its metadata
subjects: [payload]
rules: [SOURCE-4]
requires: [libraries]
session: {providers: [EpConform-TypedDescribed]}
steps:
  - code: {file: described-types.cs, method: WriteEachType}
expect:
  - name: values
    values:
      of: "EpConform-TypedDescribed/*"
      # The last field, `after`, always holds 1234567. It reads wrong if a field before it has the wrong size.
      where: {$name: [Enum, Char, Guid, Time, Pointer, Null], after: 1234567}
      field: value
      are: [200, Ω, 01020304-0506-0708-090a-0b0c0d0e0f10, "2001-02-03T04:05:06.0000000Z", 0x1234, ""]
  - name: time-span
    fields: {of: EpConform-TypedDescribed/Span, are: {after: 1234567}}
  - name: nullable
    fields: {of: EpConform-TypedDescribed/Nullable, are: {after: 1234567}}
