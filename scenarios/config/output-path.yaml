title: The startup session writes the file that EventPipeOutputPath names, with each {pid} expanded
rules: [CONFIG-4]
env:
  DOTNET_EnableEventPipe: "1"
  DOTNET_EventPipeConfig: "EpConform-Agent:0:5"
steps:
  - emit
  - quit
  - file: "*.nettrace"
    reply: "${found}"
cases:
  default:
    with: {found: {count: 1, name: trace.nettrace}}
  pid-twice:
    env: {DOTNET_EventPipeOutputPath: "${dir}/a-{pid}-b-{pid}.nettrace"}
    with: {found: {count: 1, name: "a-${pid}-b-${pid}.nettrace"}}
  other-braces-stay:
    env: {DOTNET_EventPipeOutputPath: "{PID}{pid}{ppid}.nettrace"}
    with: {found: {count: 1, name: "{PID}${pid}{ppid}.nettrace"}}
  blanks-and-accents:
    env: {DOTNET_EventPipeOutputPath: "trace d'été.nettrace"}
    with: {found: {count: 1, name: "trace d'été.nettrace"}}
  missing-folder:
    env: {DOTNET_EventPipeOutputPath: absent/trace.nettrace}
    with: {found: {count: 0}}
