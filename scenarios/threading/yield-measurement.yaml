title: YieldProcessorMeasurement reports the duration of the processor's spin-wait instruction
rules: [THREAD-4]
requires: [events.thread.detail]
session: {providers: ["Microsoft-Windows-DotNETRuntime:threading:4"]}
steps:
  - {code: {file: contention-time.cs, method: Contend, args: [1]}, repeat: 500, until: {of: YieldProcessorMeasurement, count: 1}}
expect:
  - fields: {of: YieldProcessorMeasurement, during: trace, are: {NsPerYield: {min: 0.01, max: 100000}, EstablishedNsPerYield: {min: 0.01, max: 100000}}}
