format: 2
title: System.Runtime reports the AppContext switches and the processor count that the program sees
subjects: [eventsource]
rules: [WITNESS-2]
requires: [libraries.net8-events]
session: {via: step, providers: [System.Runtime]}
steps:
  - {code: {file: libraries.cs, method: SetSwitch, args: [EpConform.Switch]}, as: processors}
  - start: main
  - {sleep: {ms: 10}, repeat: 1000, until: {of: System.Runtime/ProcessorCount, count: 1}}
expect:
  - name: switch
    fields: {of: System.Runtime/LogAppContextSwitch, where: {switchName: EpConform.Switch}, are: {value: 1}}
  - name: processors
    fields: {of: System.Runtime/ProcessorCount, are: {processorCount: "${processors.result}"}}
