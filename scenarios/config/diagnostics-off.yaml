title: EnableDiagnostics=0 turns off the diagnostics server, but not the startup session
subjects: [ipc]
rules: [CONFIG-12]
requires: [ipc.default-socket]
session: {via: startup, providers: [EpConform-Agent]}
steps:
  - emit
  - file: "dotnet-diagnostic-*"
    unless: [ipc.named-pipe]
    reply: {count: "${sockets}"}
  - file: "//./pipe/dotnet-diagnostic-${pid}"
    as: pipe
    when: [ipc.named-pipe]
    reply: {count: "${sockets}"}
expect:
  - count: {of: EpConform-Agent/Tick, equals: 1}
cases:
  default: {with: {sockets: 1}}
  zero: {env: {DOTNET_EnableDiagnostics: "0"}, with: {sockets: 0}}
  zero-does-not-pause:
    env: {DOTNET_EnableDiagnostics: "0", DOTNET_DefaultDiagnosticPortSuspend: "1"}
    with: {sockets: 0}
  junk-is-the-default:
    requires: [knobs.hex]
    env: {DOTNET_EnableDiagnostics: "true"}
    with: {sockets: 1}
  junk-is-zero:
    requires: [no.knobs.hex]
    env: {DOTNET_EnableDiagnostics: "true"}
    with: {sockets: 0}
  ipc-zero:
    requires: [knobs.diagnostics-ipc]
    env: {DOTNET_EnableDiagnostics_IPC: "0"}
    with: {sockets: 0}
  ipc-not-read:
    requires: [no.knobs.diagnostics-ipc]
    env: {DOTNET_EnableDiagnostics_IPC: "0"}
    with: {sockets: 1}
