title: The trace header gives the sampling interval that the runtime parsed from EventPipeThreadSamplingRate
subjects: [sampler]
rules: [CONFIG-5]
requires: [sampler, knobs.sampling-rate]
env: {DOTNET_EventPipeThreadSamplingRate: "${value}"}
session:
  providers: [EpConform-Agent]
steps:
  - emit
expect:
  - trace: {sampling-interval-ns: "${ns}"}
# The setting is in milliseconds. A value that is refused leaves the default, 1 ms.
cases:
  one-digit: {with: {value: "7", ns: 7000000}}
  zero: {with: {value: "0", ns: 1000000}}
  junk: {with: {value: junk, ns: 1000000}}
  empty: {with: {value: "", ns: 1000000}}
  suffix-ignored:
    requires: [knobs.hex, no.knobs.strict]
    with: {value: 7ms, ns: 7000000}
  suffix-refused: {requires: [knobs.strict], with: {value: 7ms, ns: 1000000}}
  suffix-refused-in-decimal: {requires: [no.knobs.hex], with: {value: 7ms, ns: 1000000}}
  0x-accepted:
    requires: [knobs.hex, no.knobs.strict, no.knobs.decimal-rate]
    with: {value: "0x14", ns: 20000000}
  0x-refused-in-decimal: {requires: [knobs.decimal-rate], with: {value: "0x14", ns: 1000000}}
  0x-refused: {requires: [knobs.strict], with: {value: "0x14", ns: 1000000}}
  sign-accepted: {requires: [no.knobs.strict], with: {value: "+7", ns: 7000000}}
  sign-refused: {requires: [knobs.strict], with: {value: "+7", ns: 1000000}}
  # 2^32 + 7.
  overflow-refused: {requires: [no.knobs.strict], with: {value: "4294967303", ns: 1000000}}
  # NativeAOT keeps the low 32 bits. It may also refuse the value, as CoreCLR does.
  overflow-wraps: {requires: [knobs.strict], with: {value: "4294967303", ns: [7000000, 1000000]}}
