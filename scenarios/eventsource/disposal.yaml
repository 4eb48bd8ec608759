title: A disposed EventSource writes nothing, and its name can be reused, but not by two at once
rules: [SOURCE-8]
requires: [libraries]
session: {providers: [EpConform-Commanded]}
steps:
  - code: {file: callbacks.cs, method: Callbacks.Create, args: [write]}
  # The first source writes 0 and 2. A second one of the same name writes 1, which must not arrive.
  - {code: {file: callbacks.cs, method: WriteFromTwoOfOneName}, as: twins}
  - code: {file: callbacks.cs, method: Callbacks.Dispose}
  - {code: {file: callbacks.cs, method: Callbacks.Write, args: [3]}, as: disposed, reply: {result: false}}
  - code: {file: callbacks.cs, method: Callbacks.Create, args: [write]}
  - code: {file: callbacks.cs, method: Callbacks.Write, args: [4]}
expect:
  # OnEventCommand writes index -1.
  - values: {of: EpConform-Commanded/Tick, where: {index: {min: 0}}, field: index, are: [0, 2, 4]}
