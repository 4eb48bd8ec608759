title: Writers that wait for a buffer go on when their session stops or its client disconnects
subjects: [buffers]
rules: [BLOCK-2]
requires: [ipc.collect-tracing-6]
sessions:
  main: {providers: [EpConform-Agent], buffer-mb: 1, blocking: true, markers: false, tolerate: [loss]}
steps:
  - stall: main
  - spawn: {work: emit}
  - wait: 150
cases:
  stopped: {steps: [{stop: main}, join, {ipc: ProcessInfo}]}
  vanished: {steps: [{abandon: main}, join, {ipc: ProcessInfo}]}
