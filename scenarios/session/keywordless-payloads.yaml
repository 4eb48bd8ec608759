title: An event with no keywords reaches a session that filters by keyword, whichever WriteEvent overload writes it
subjects: [eventsource]
rules: [SESSION-2]
session:
  providers: ["EpConform-Payload:0x1:5"]
steps:
  - write: {event: Text, text: typed}
  # No overload of WriteEvent has these parameters, so they are passed as an array of objects.
  - write: {event: Scalars}
expect:
  - name: typed
    count: {of: EpConform-Payload/Text, equals: 1}
  - name: boxed
    count: {of: EpConform-Payload/Scalars, equals: 1}
