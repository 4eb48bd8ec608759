title: A request whose header does not start with DOTNET_IPC_V1 gets UNKNOWN_MAGIC
rules: [IPC-7]
steps:
  - ipc: {command: ProcessInfo, magic: DOTNET_IPC_V2}
    as: next-version
    reply: {status: UNKNOWN_MAGIC, size: 4}
  - ipc: {command: ProcessInfo, magic: dotnet_ipc_v1}
    as: lower-case
    reply: {status: UNKNOWN_MAGIC, size: 4}
  - ipc: ProcessInfo
