title: A provider is named exactly, the first entry for it counts, and an unknown one does no harm
subjects: [eventsource]
rules: [SESSION-4]
sessions:
  twice: {providers: ["EpConform-Agent:red:4", "EpConform-Agent:green:4"]}
  other-case: {providers: [epconform-agent]}
  prefix: {providers: [EpConform, EpConform-Agent-2]}
  among-unknown: {providers: [Nobody, EpConform-Agent, "Ωmega"]}
steps:
  - emit: {event: Red}
  - emit: {event: Green}
expect:
  - values: {session: twice, of: EpConform-Agent/*, field: $name, are: [Red]}
  - absent: {session: other-case, of: EpConform-Agent/*}
  - absent: {session: prefix, of: EpConform-Agent/*}
  - values: {session: among-unknown, of: EpConform-Agent/*, field: $name, are: [Red, Green]}
