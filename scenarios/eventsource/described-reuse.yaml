title: A self-describing event name that is reused has the level, keywords and fields of each use
rules: [SOURCE-2]
requires: [libraries]
session: {via: [ipc, user-events], providers: [EpConform-Options]}
steps:
  # The arguments are the event's name, level, keywords and index.
  - code: {file: self-describing.cs, method: Described.Write, args: [Step, Verbose, 1, 0]}
  - code: {file: self-describing.cs, method: Described.Write, args: [Step, Warning, 2, 1]}
  - code: {file: self-describing.cs, method: WriteTwoShapes}
  - code: {file: self-describing.cs, method: WriteManyNames, args: [300]}
expect:
  - name: levels
    values: {of: EpConform-Options/Step, field: $level, are: [5, 3]}
  - name: keywords
    values: {of: EpConform-Options/Step, field: $keywords, are: [1, 2]}
  - name: shapes
    values: {of: EpConform-Options/Shape, field: $fields, are: [number, text, number]}
  - name: many-names
    count: {of: "EpConform-Options/*", where: {$name: {starts-with: Name}}, distinct: $id, equals: 300}
