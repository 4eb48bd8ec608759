title: Events that were streamed before the process was killed can still be read
rules: [SHUTDOWN-4]
session:
  via: startup
  providers: [EpConform-Agent]
  markers: false
  # The trace may lack its end-of-stream tag.
  tolerate: [end-marker]
steps:
  - emit: {count: 3}
  - sleep: {ms: 10}
    repeat: 300
    until: {of: EpConform-Agent/Tick, count: 3}
  - exit: {how: "${how}"}
exit: "${end}"
expect:
  - values: {of: EpConform-Agent/Tick, field: index, are: [0, 1, 2]}
cases:
  fail-fast: {with: {how: fail-fast, end: aborted}}
  abort: {with: {how: abort, end: aborted}}
  sigint: {with: {how: sigint, end: killed}}
  sigkill: {with: {how: sigkill, end: killed}}
