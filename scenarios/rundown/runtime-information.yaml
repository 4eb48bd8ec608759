title: Rundown writes one RuntimeInformation event that identifies the runtime
rules: [RUNDOWN-3]
requires: [rundown.methods]
session: {providers: [EpConform-Agent], rundown: true}
steps:
  - emit
expect:
  - count: {of: RuntimeInformationDCStart, during: trace, equals: 1}
  - fields:
      of: RuntimeInformationDCStart
      during: trace
      are: {Sku: "${sku}", BclMajorVersion: {min: 6}, RuntimeDllPath: {length: {min: 1}}}
  - name: minor-version
    fields: {of: RuntimeInformationDCStart, during: trace, are: {BclMinorVersion: 0, VMMinorVersion: 0}}
# Sku 2 is CoreCLR, and 4 is Mono.
cases:
  coreclr: {requires: [no.events.mono-profiler], with: {sku: 2}}
  mono: {requires: [rundown.checkpoints], with: {sku: 4}}
