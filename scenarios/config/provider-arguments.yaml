title: The fourth field of an EventPipeConfig entry holds the provider's arguments
subjects: [eventsource]
rules: [CONFIG-7]
env:
  DOTNET_EnableEventPipe: "1"
  DOTNET_EventPipeRundown: "0"
  DOTNET_EventPipeConfig: "Other:1:5:x=y,EpConform-Agent:3:4:${given}"
session: {via: env}
steps:
  # `callbacks` replies with the EventSource's state, and what its OnEventCommand has received.
  - callbacks: {}
    reply: {enabled: true, level: 4, keywords: "0x3", arguments: "${seen}"}
cases:
  two: {with: {given: "b=2;a=1", seen: "a=1;b=2"}}
  end-at-a-colon: {with: {given: "a=1:b=2", seen: "a=1"}}
