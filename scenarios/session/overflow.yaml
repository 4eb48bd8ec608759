title: A full buffer drops the newest events, and each of them is counted as lost
subjects: [buffers]
rules: [SESSION-13, SESSION-14]
session: {providers: [EpConform-Agent], buffer-mb: 1, markers: false, tolerate: [loss]}
cases:
  thread-lives: {with: {threads: 0}}
  thread-ends: {with: {threads: 1}}
steps:
  # The client stops reading this session's stream.
  - stall: main
  - emit: {count: 200000, threads: "${threads}"}
  - drain: main
  # A runtime may forget an ended thread once it has sent that thread's last event.
  - wait: 300
expect:
  - trace: {lost: {min: 50000, max: 199000}}
    rule: SESSION-14
  # `plus-lost` adds the events that the trace reports as dropped.
  # ProcessInfo is written as the session stops, when the buffer may still be full.
  - count: {of: EpConform-Agent/Tick, plus-lost: true, min: 200000, max: 200001}
    rule: SESSION-14
  - {name: oldest-kept, count: {of: EpConform-Agent/Tick, where: {index: {max: 999}}, equals: 1000}}
  - increasing: {of: EpConform-Agent/Tick, field: index}
