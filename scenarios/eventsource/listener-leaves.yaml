title: A provider is told when its listener is disposed
subjects: [eventlistener]
rules: [LISTENER-2]
requires: [libraries]
steps:
  - code: {file: listeners.cs, method: Listen, args: [Verbose]}
  - {code: {file: listeners.cs, method: Listeners.Dispose}, as: disables, reply: {result: 1}}
