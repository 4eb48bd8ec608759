title: A session does not cause an EventListener to receive self-describing events above its level
subjects: [eventlistener]
rules: [LISTENER-1]
requires: [libraries]
session: {providers: [EpConform-Heard]}
steps:
  - code: {file: listeners.cs, method: Listen, args: [Warning]}
  # Writes the events Loud (Warning) and Quiet (Verbose), and returns those that the listener received.
  - {code: {file: listeners.cs, method: WriteDescribed}, as: heard, reply: {result: Loud}}
expect:
  - values: {of: "EpConform-Heard/*", field: $name, are: [Loud, Quiet]}
