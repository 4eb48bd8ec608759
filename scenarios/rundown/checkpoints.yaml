title: Mono's rundown writes ExecutionCheckpointDCEnd events before DCEndInit
subjects: [startup]
rules: [RUNDOWN-3]
requires: [rundown.checkpoints]
session: {providers: [EpConform-Agent], rundown: true}
steps:
  - emit
expect:
  - order: {during: trace, events: [RuntimeInformationDCStart, ExecutionCheckpointDCEnd, DCEndInit], mode: phases}
  - count: {of: ExecutionCheckpointDCEnd, during: trace, where: {CheckpointName: RuntimeInit}, equals: 1}
