title: An EventListener that throws affects neither the writer nor a session
subjects: [eventlistener]
rules: [LISTENER-4]
requires: [libraries]
session: {providers: [EpConform-Heard]}
steps:
  - code: {file: listeners.cs, method: ListenAndThrow}
  - code: {file: listeners.cs, method: Write, args: [0]}
  - code: {file: listeners.cs, method: Write, args: [1]}
expect:
  - values: {of: [EpConform-Heard/Loud, EpConform-Heard/Quiet], field: index, are: [0, 0, 1, 1]}
