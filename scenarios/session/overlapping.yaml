title: Each session gets exactly the events that are written while it is open
rules: [SESSION-9]
sessions:
  first: &session {via: step, providers: [EpConform-Agent]}
  second: *session
  third: *session
steps:
  - emit: {event: Always}
  - start: first
  - emit: {event: Red}
  - start: second
  - emit: {event: Green}
  - stop: first
  - emit: {event: Yellow}
  # It may reuse the first session's slot, and must still get each event's metadata.
  - start: third
  - emit: {event: Red}
  - stop: second
  - emit: {event: High}
  - stop: third
  - emit: {event: Always}
expect:
  - values: {session: first, of: EpConform-Agent/*, field: $name, are: [Red, Green]}
  - values: {session: second, of: EpConform-Agent/*, field: $name, are: [Green, Yellow, Red]}
  - values: {session: third, of: EpConform-Agent/*, field: $name, are: [Red, High]}
