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
  - callbacks:
    as: plain
    reply: {arguments: "a=1;b=2;empty="}
  - start: quoted
  # Split inside the quotes, these would sort as a, k, z.
  - callbacks:
    as: quoted
    reply: {arguments: "k=Ω;z=x;a=y"}
