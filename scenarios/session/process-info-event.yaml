title: Every trace has one ProcessInfo event, which agrees with the ProcessInfo command
rules: [SESSION-17]
session:
  via: [ipc, startup]
  providers: [EpConform-Agent]
steps:
  - ipc: ProcessInfo
    as: asked
  - emit: {count: 1}
expect:
  - count: {of: Microsoft-DotNETCore-EventPipe/ProcessInfo, during: trace, equals: 1}
  - fields:
      of: Microsoft-DotNETCore-EventPipe/ProcessInfo
      during: trace
      are:
        $id: 1
        $version: 1
        $fields: CommandLine,OSInformation,ArchInformation
        CommandLine: "${asked.command-line}"
        OSInformation: "${asked.os}"
        ArchInformation: "${asked.arch}"
  - count: {of: EpConform-Agent/*, during: trace, equals: 1}
  - trace: {pid: "${pid}", ended: true}
