title: COMPlus_ variables are read only when the DOTNET_ variable is not set
rules: [CONFIG-3]
env:
  COMPlus_EnableEventPipe: "1"
  COMPlus_EventPipeOutputPath: old.nettrace
  COMPlus_EventPipeConfig: "EpConform-Marker:0:5"
steps:
  # Writes one event of EpConform-Marker. `written` says whether that provider was enabled.
  - mark: {name: probe}
    reply: {written: "${on}"}
  - quit
  - file: "${name}"
    reply: {count: "${files}"}
cases:
  fallback: {requires: [knobs.complus], with: {on: true, name: old.nettrace, files: 1}}
  not-read: {requires: [no.knobs.complus], with: {on: false, name: "*.nettrace", files: 0}}
  dotnet-wins:
    env: {DOTNET_EnableEventPipe: "0"}
    with: {on: false, name: "*.nettrace", files: 0}
  knob-by-knob:
    requires: [knobs.complus]
    env: {DOTNET_EventPipeOutputPath: new.nettrace}
    with: {on: true, name: new.nettrace, files: 1}
  empty-is-unset:
    requires: [knobs.complus, knobs.hex]
    env: {DOTNET_EnableEventPipe: ""}
    with: {on: true, name: old.nettrace, files: 1}
  empty-hides:
    requires: [no.knobs.hex]
    env: {DOTNET_EnableEventPipe: ""}
    with: {on: false, name: "*.nettrace", files: 0}
