title: Rundown's method address ranges resolve the stack of an earlier event
subjects: [jit, stacks]
rules: [RUNDOWN-2]
requires: [rundown.methods]
sessions:
  main: {via: step, providers: [EpConform-Agent], rundown: true}
steps:
  # Compiled before the session starts, so that only rundown can name it.
  - emit: {depth: 2}
  - start: main
  - emit: {depth: 2}
  - stop: main
expect:
  - stack:
      of: EpConform-Agent/Tick
      has: ["*Workloads.Emit*", "*Workloads.Descend*", "*Workloads.Descend*", "EpConform.Agent.Program.*"]
