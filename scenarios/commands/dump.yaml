title: Each dump command writes a core file, and the process, its diagnostics port and its session keep working
subjects: [ipc]
rules: [COMMAND-1, COMMAND-2]
requires: [ipc.dumps]
# Dump type 1 is Normal, and 3 is Triage.
cases:
  first: {with: {command: CreateCoreDump, type: 1, name: a dump}}
  second: {with: {command: CreateCoreDump2, type: 3, name: triage}}
  third: {with: {command: CreateCoreDump3, type: 1, name: Ω}, requires: [ipc.dump-3]}
session: {providers: [EpConform-Agent]}
steps:
  - as: request
    ipc: {command: "${command}", payload: [{string: "${dir}/${name}.dmp"}, {u32: "${type}"}, {u32: 0}]}
    # `left-over` counts the bytes after the last whole field or record.
    reply: {result: 0, left-over: 0}
  # An ELF file of type 4 (core) in either byte order, or a minidump ("MDMP").
  - file: "${name}.dmp"
    reply: {count: 1, hex: {matches: "(7f454c46.{24}(0400|0004)|4d444d50).*"}}
  - ipc: ProcessInfo
    rule: COMMAND-1
  - emit: {count: 3}
expect:
  - count: {of: EpConform-Agent/Tick, equals: 3}
    rule: COMMAND-1
