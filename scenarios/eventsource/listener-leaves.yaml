title: An EventSource gets a Disable command when its EventListener is disposed
subjects: [eventlistener]
rules: [LISTENER-2]
requires: [libraries]
steps:
  - code: {file: listeners.cs, method: Listen, args: [Verbose]}
  # It returns the number of Disable commands.
  - {code: {file: listeners.cs, method: Listeners.Dispose}, as: disables, reply: {result: 1}}
