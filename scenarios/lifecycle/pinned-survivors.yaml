format: 2
title: The heap's size is not negative while generation 0 holds pinned objects
subjects: [counters]
rules: [LIFECYCLE-9]
requires: [libraries, threads, counters.runtime]
session:
  providers: [{name: System.Runtime, arguments: EventCounterIntervalSec=1e-2}]
  # That invariant would report the same defect as the check below.
  tolerate: [semantic.runtime-sizes]
steps:
  - code: {file: process.cs, method: Strain.PinnedSurvivors}
  - {sleep: {ms: 10}, repeat: 1000, until: {of: System.Runtime/EventCounters, where: {Payload.Name: gc-heap-size}, count: 1}}
expect:
  - {name: size, fields: {of: System.Runtime/EventCounters, where: {Payload.Name: gc-heap-size}, are: {Payload.Mean: {min: 0}}}}
