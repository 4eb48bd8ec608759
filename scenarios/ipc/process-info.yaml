title: ProcessInfo 1 to 3 describe the same process, and each adds its own fields
subjects: [commands]
rules: [IPC-2]
steps:
  - ipc: ProcessInfo
    as: first
    reply:
      pid: "${pid}"
      cookie: {not: [none, 00000000-0000-0000-0000-000000000000]}
      command-line: {length: {min: 1}}
      # commands/process-info-true checks that they are the right ones.
      os: [Linux, Windows, macOS, Android, iOS, tvOS, WatchOS, FreeBSD, Unknown]
      arch: [x86, x64, arm32, arm64, s390x, ppc64le, riscv64, loongarch64, Unknown]
      # `left-over` counts the bytes after the last whole field or record.
      left-over: 0
  - ipc: ProcessInfo2
    as: second
    reply: &second
      pid: "${pid}"
      cookie: "${first.cookie}"
      command-line: "${first.command-line}"
      os: "${first.os}"
      arch: "${first.arch}"
      runtime-version: {starts-with: "${version}"}
      left-over: 0
  - {ipc: ProcessInfo2, as: entry, unless: [host.native], reply: {entry-assembly: epconform-agent}}
  - ipc: ProcessInfo3
    as: third
    unless: [ipc.no-process-info-3]
    reply:
      version: {min: 1}
      pid: "${pid}"
      cookie: "${first.cookie}"
      command-line: "${first.command-line}"
      os: "${first.os}"
      arch: "${first.arch}"
      entry-assembly: "${second.entry-assembly}"
      runtime-version: "${second.runtime-version}"
      runtime-id: {matches: "[a-z0-9.]+([-_][a-z0-9]+)+"}
      left-over: 0
