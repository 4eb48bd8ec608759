title: An EventListener and a session get the same values
subjects: [eventlistener, payload]
rules: [LISTENER-3]
requires: [libraries]
session: {providers: [EpConform-Heard]}
steps:
  - code: {file: listeners.cs, method: Listen, args: [Verbose]}
  - code: {file: listeners.cs, method: WriteMixed}
    as: heard
    reply:
      names: text,number,id,time,ratio,flag
      values: Größe,-9223372036854775808,01020304-0506-0708-090a-0b0c0d0e0f10,2001-02-03T04:05:06.0000000Z,1.5,True
      thread: "${thread}"
expect:
  - fields:
      of: EpConform-Heard/Mixed
      are: {text: Größe, number: -9223372036854775808, id: 01020304-0506-0708-090a-0b0c0d0e0f10, time: "2001-02-03T04:05:06.0000000Z", ratio: 1.5, flag: true}
