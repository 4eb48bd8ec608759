title: Of two sessions, only the one that asks for stacks gets them
subjects: [stacks]
rules: [SESSION-18]
requires: [ipc.collect-tracing-3, knobs.stacks-by-default]
sessions:
  with: {providers: [EpConform-Agent], stacks: true}
  without: {providers: [EpConform-Agent], stacks: false}
steps:
  - emit: {count: 2, depth: 5}
expect:
  - fields: {session: with, of: EpConform-Agent/Tick, are: {$frames: {min: 6, max: 100}}}
  - fields: {session: without, of: EpConform-Agent/Tick, are: {$frames: 0}}
