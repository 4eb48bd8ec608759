title: ProcessInfo2 gives the entry assembly, OS and architecture that the program itself sees
subjects: [ipc]
rules: [IPC-2]
requires: [ipc.default-socket]
unless: [host.native]
steps:
  - {code: {file: process-info-true.cs, method: Describe}, as: self}
  - {ipc: ProcessInfo2, as: program, reply: {command-line: {contains: "${self.program}"}}}
  - {ipc: ProcessInfo2, as: entry, reply: {command-line: {contains: "${self.entry}"}, entry-assembly: "${self.entry}"}}
  - {ipc: ProcessInfo2, as: machine, reply: {os: ["${self.os}", "${self.protocolOs}"], arch: ["${self.arch}", "${self.protocolArch}"]}}
