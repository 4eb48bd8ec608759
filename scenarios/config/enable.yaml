title: EnableEventPipe starts a session when the runtime parses its value as true
rules: [CONFIG-1, CONFIG-2]
env:
  DOTNET_EnableEventPipe: "${value}"
  DOTNET_EventPipeConfig: "EpConform-Marker:0:5"
steps:
  # Writes one event of EpConform-Marker. `written` says whether that provider was enabled.
  - mark: {name: probe}
    reply: {written: "${on}"}
  - quit
  - file: "*.nettrace"
    reply: {count: "${files}"}
cases:
  one: {with: {value: "1", on: true, files: 1}}
  zero: {with: {value: "0", on: false, files: 0}}
  empty: {with: {value: "", on: false, files: 0}}
  word: {with: {value: "true", on: false, files: 0}}
  two: {requires: [knobs.hex], with: {value: "2", on: true, files: 1}}
  two-is-not-one: {requires: [no.knobs.hex], with: {value: "2", on: false, files: 0}}
  hex-digit: {requires: [knobs.hex], with: {value: "a", on: true, files: 1}}
  false-reads-as-0xfa:
    requires: [knobs.hex, no.knobs.strict]
    with: {value: "false", on: true, files: 1}
  false-is-junk: {requires: [knobs.strict], with: {value: "false", on: false, files: 0}}
