title: One of two EventListeners on the runtime provider can be disposed during process exit
subjects: [eventlistener, shutdown]
rules: [LISTENER-7]
requires: [libraries, threads]
steps:
  # Keyword 1 is GC.
  - code: {file: listeners.cs, method: ListenToRuntime, args: [1, Informational]}
  - code: {file: listeners.cs, method: DisposeAtExit}
