title: One of two listeners to the runtime can be disposed while the process ends
subjects: [eventlistener, shutdown]
rules: [LISTENER-7]
requires: [libraries, threads]
steps:
  - code: {file: listeners.cs, method: ListenToRuntime, args: [1, Informational]}
  - code: {file: listeners.cs, method: DisposeAtExit}
