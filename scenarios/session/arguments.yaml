title: A provider gets its session's arguments as keys and values
subjects: [eventsource]
rules: [SESSION-5]
sessions:
  plain:
    via: [step, user-events]
    providers: [{name: EpConform-Agent, arguments: "b=2;a=1;empty="}]
  quoted:
    via: [step, user-events]
    providers: [{name: EpConform-Agent, arguments: 'z="x;a=y";k=Ω'}]
steps:
  - start: plain
  # `callbacks` replies with the EventSource's state, and what its OnEventCommand has received.
  - callbacks:
    as: plain
    reply: {arguments: "a=1;b=2;empty="}
  - start: quoted
  # The reply is sorted by key. A runtime that split inside the quotes would give the keys a, k and z.
  - callbacks:
    as: quoted
    reply: {arguments: "k=Ω;z=x;a=y"}
