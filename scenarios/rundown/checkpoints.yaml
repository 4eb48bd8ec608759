title: Mono's rundown gives the times of its startup before DCEndInit
subjects: [startup]
rules: [RUNDOWN-3]
requires: [rundown.checkpoints]
session: {providers: [EpConform-Agent], rundown: true}
steps:
  - emit
expect:
  - order: {during: trace, events: [RuntimeInformationDCStart, ExecutionCheckpointDCEnd, DCEndInit], mode: phases}
  - count: {of: ExecutionCheckpointDCEnd, during: trace, where: {CheckpointName: RuntimeInit}, equals: 1}
