title: EventPipeRundown=0 turns off rundown, even in a session that asks for it
subjects: [rundown]
rules: [CONFIG-10]
requires: [rundown]
env: {DOTNET_EventPipeRundown: "${value}"}
session: {providers: [EpConform-Agent], rundown: true}
steps:
  - emit
expect:
  - count: {of: DCEndComplete, during: trace, equals: "${ends}"}
cases:
  zero: {requires: [knobs.rundown], with: {value: "0", ends: 0}}
  not-read: {requires: [no.knobs.rundown], with: {value: "0", ends: 1}}
  junk-is-the-default: {requires: [knobs.hex], with: {value: "true", ends: 1}}
  junk-is-zero: {requires: [no.knobs.hex], with: {value: "true", ends: 0}}
