title: Writers that are blocked on a full buffer continue when their session stops or its client disconnects
subjects: [buffers]
rules: [BLOCK-2]
requires: [ipc.collect-tracing-6]
sessions:
  main: {providers: [EpConform-Agent], buffer-mb: 1, blocking: true, markers: false, tolerate: [loss]}
steps:
  # The client stops reading this session's stream.
  - stall: main
  - spawn: {work: emit}
  - wait: 150
cases:
  stopped: {steps: [{stop: main}, join, {ipc: ProcessInfo}]}
  # The client disconnects without sending StopTracing.
  vanished: {steps: [{abandon: main}, join, {ipc: ProcessInfo}]}
