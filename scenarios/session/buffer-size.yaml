title: The same 6 MB of events overflow a session of 1 MB and fit one of 16 MB
subjects: [buffers]
rules: [SESSION-13, SESSION-14]
sessions:
  small: {providers: [EpConform-Payload], buffer-mb: 1, markers: false, tolerate: [loss]}
  large: {providers: [EpConform-Payload], buffer-mb: 16, markers: false}
steps:
  # The client stops reading this session's stream.
  - stall: small
  - stall: large
  - write: {event: Text, length: 10000, count: 300}
  - drain: small
  - drain: large
expect:
  # Beside the buffers, the socket and the block that is being sent hold some.
  - name: small-overflows
    count: {session: small, of: EpConform-Payload/Text, min: 25, max: 150}
  # ProcessInfo is written as the session stops, when the buffer may still be full. Whether its
  # loss is then counted is the subject of overflow-new-thread.
  - name: small-accounted-for
    # `plus-lost` adds the events that the trace reports as dropped.
    count: {session: small, of: EpConform-Payload/Text, plus-lost: true, min: 300, max: 301}
    rule: SESSION-14
  - name: large-holds-all
    count: {session: large, of: EpConform-Payload/Text, equals: 300}
