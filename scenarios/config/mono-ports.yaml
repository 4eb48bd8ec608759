title: MONO_DIAGNOSTICS can name a diagnostic port to connect to, unless DOTNET_DiagnosticPorts is set
subjects: [ipc]
rules: [CONFIG-13]
requires: [knobs.mono-diagnostics]
ports: {wanted: listening, other: listening}
steps:
  - accept: wanted
    reply: {pid: "${pid}"}
cases:
  alone:
    env: {MONO_DIAGNOSTICS: "--diagnostic-ports=${port.wanted},nosuspend"}
  variable-wins:
    # The other port would pause the runtime.
    env:
      MONO_DIAGNOSTICS: "--diagnostic-ports=${port.other},suspend"
      DOTNET_DiagnosticPorts: "${port.wanted},nosuspend"
