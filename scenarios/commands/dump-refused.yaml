title: A dump that cannot be written gets an error, with a message from CreateCoreDump3
subjects: [ipc]
rules: [COMMAND-1, COMMAND-3]
anchors:
  - &error {not: [OK, closed, "0x00000000"]}
steps:
  - as: unknown-type
    # The path, the dump type and the flags. Dump types go from 1 to 4.
    ipc: {command: CreateCoreDump, payload: [{string: "${dir}/a.dmp"}, {u32: 5}, {u32: 0}]}
    reply: {status: *error, size: 4}
  - as: missing-folder
    when: [ipc.dumps, ipc.dump-3]
    ipc: {command: CreateCoreDump3, payload: [{string: "${dir}/none/a.dmp"}, {u32: 1}, {u32: 0}]}
    # `left-over` counts the bytes after the last whole field or record.
    reply: {status: *error, message: {contains: a.dmp}, left-over: 0}
  - {file: "*.dmp", reply: {count: 0}}
  - ipc: ProcessInfo
    rule: COMMAND-1
  # Writes a marker event, which shows that managed code is running.
  - mark: {name: alive}
    rule: COMMAND-1
