title: Enums, pointers, null strings, long parameter lists and high ids reach the trace as declared
subjects: [payload]
rules: [SOURCE-3]
requires: [libraries]
session: {via: [ipc, user-events], providers: [EpConform-Typed]}
steps:
  - code: {file: declared-types.cs, method: WriteEachEvent}
expect:
  - name: aligned
    # The last field, `after`, always holds 1234567. It reads wrong if a field before it has the wrong size.
    values: {of: "EpConform-Typed/*", where: {$name: {not: Texts}, after: 1234567}, field: $id, are: [1, 2, 5, 6, 60000]}
  - name: enums
    fields: {of: EpConform-Typed/Enums, are: {day: 3, wide: 0x10000000000}}
  - name: pointer
    fields: {of: EpConform-Typed/Pointer, are: {pointer: 0x1234}}
  - name: texts
    fields: {of: EpConform-Typed/Texts, are: {first: "", second: "", third: third}}
  - name: many
    fields: {of: EpConform-Typed/Many, are: {a: 1, h: 8, i: nine, j: ten}}
  - name: strings
    fields: {of: EpConform-Typed/Strings, are: {a: a, h: h, i: i}}
