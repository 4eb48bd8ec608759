title: After a burst of events, a live reader that sorts by time can deliver all of them without waiting for more
subjects: [session]
rules: [LIVE-2]
session: {providers: [EpConform-Agent], markers: false}
cases:
  one-thread: {with: {threads: 0, events: 10}}
  four-threads: {with: {threads: 4, events: 40}}
steps:
  - emit: {count: 10, threads: "${threads}"}
  - {as: arrived, wait: 5, repeat: 2000, until: {of: EpConform-Agent/Tick, count: "${events}", required: true}}
  # With `in-order`, an event counts only once the stream promises that nothing older can follow.
  - as: usable
    wait: 5
    repeat: 100
    until: {of: EpConform-Agent/Tick, count: "${events}", in-order: true, required: true}
