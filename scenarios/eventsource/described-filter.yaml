title: Sessions filter a self-describing event by its own level and keywords
rules: [SOURCE-1]
requires: [libraries]
sessions:
  all: {via: [ipc, user-events], providers: [EpConform-Options]}
  narrow: {via: [ipc, user-events], providers: [{name: EpConform-Options, keywords: 0x2, level: 3}]}
steps:
  # The arguments are the event's name, level, keywords and index.
  - code: {file: self-describing.cs, method: Described.Write, args: [A, Verbose, 2, 0]}
  - code: {file: self-describing.cs, method: Described.Write, args: [B, Warning, 1, 1]}
  - code: {file: self-describing.cs, method: Described.Write, args: [C, Error, 3, 2]}
  - code: {file: self-describing.cs, method: Described.Write, args: [D, Warning, 0, 3]}
expect:
  - name: levels
    values: {of: "EpConform-Options/*", field: $level, are: [5, 3, 2, 3]}
  - name: keywords
    values: {of: "EpConform-Options/*", field: $keywords, are: [2, 1, 3, 0]}
  - name: chosen
    values: {of: "EpConform-Options/*", session: narrow, field: index, are: [2, 3]}
