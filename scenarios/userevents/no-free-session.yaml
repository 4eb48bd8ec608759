format: 2
title: A user_events session beyond the 64th is refused, and its descriptor is closed
subjects: [session]
rules: [USEREVENTS-9, USEREVENTS-13]
sessions:
  main: {via: step, output: user-events, markers: false, providers: [EpConform-Agent]}
  others: {via: user-events, markers: false, copies: 64, providers: [EpConform-Agent]}
steps:
  - {start: main, as: refusal, rule: USEREVENTS-9, reply: {status: FAIL, descriptor: closed}}
  - emit
  # Stopping them one by one would take CoreCLR 100 ms each.
  - exit: {how: sigkill}
exit: killed
expect:
  - count: {session: others, of: EpConform-Agent/Tick, equals: 1}
