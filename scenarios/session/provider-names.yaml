title: Provider names must match exactly, the first entry for a provider wins, and an unknown provider is ignored
subjects: [eventsource]
rules: [SESSION-4]
sessions:
  twice: {via: [ipc, user-events], providers: ["EpConform-Agent:red:4", "EpConform-Agent:green:4"]}
  other-case: {via: [ipc, user-events], providers: [epconform-agent]}
  prefix: {via: [ipc, user-events], providers: [EpConform, EpConform-Agent-2]}
  among-unknown: {via: [ipc, user-events], providers: [Nobody, EpConform-Agent, "Ωmega"]}
steps:
  # The event Red has the keyword red (0x1), Green has green (0x2), Yellow has both, and High has high (0x80000000000).
  - emit: {event: Red}
  - emit: {event: Green}
expect:
  - values: {session: twice, of: EpConform-Agent/*, field: $name, are: [Red]}
  - absent: {session: other-case, of: EpConform-Agent/*}
  - absent: {session: prefix, of: EpConform-Agent/*}
  - values: {session: among-unknown, of: EpConform-Agent/*, field: $name, are: [Red, Green]}
