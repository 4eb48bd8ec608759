title: A session that stops while the runtime is paused at startup gets no rundown
subjects: [startup]
rules: [RUNDOWN-6]
requires: [rundown, ipc.default-socket]
paused: true
env: {DOTNET_DefaultDiagnosticPortSuspend: "1"}
sessions:
  # Real runtimes send nothing at all for such a session, not even a header.
  main: {via: step, providers: [EpConform-Agent], rundown: true, markers: false, tolerate: [empty]}
steps:
  - start: main
  - stop: main
  - ipc: ResumeRuntime
  - emit
expect:
  - absent: {of: "Microsoft-Windows-DotNETRuntimeRundown/*"}
