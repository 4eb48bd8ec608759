format: 2
title: The process survives the end of user_events sessions while threads are deciding where an event goes
subjects: [session]
rules: [USEREVENTS-12]
# Event 1, which the threads write, has no tracepoint. So they spend their time in the runtime's search for one, and not in
# the kernel. With more threads than processors, some are suspended there when a session ends.
session:
  via: user-events
  copies: 8
  markers: false
  providers: [EpConform-UserEvents, {name: EpConform-Agent, tracepoint: none, tracepoint-sets: {errors: [4]}}]
steps:
  - spawn: {work: emit, threads: 8}
  # The clients disconnect without sending StopTracing, as `dotnet-trace collect-linux` does.
  - abandon: main
  # `callbacks` replies with the EventSource's state.
  - {callbacks: {}, eventually: 10000, reply: {enabled: false}}
  - join
