title: Events of the runtime, of threads that have exited and of a newly created EventSource all arrive while the session runs
subjects: [session]
rules: [LIVE-1]
session:
  providers: ["Microsoft-Windows-DotNETRuntime:exception:4", EpConform-Agent, EpConform-Late]
  markers: false
anchors:
  - &waiting {wait: 5, repeat: 2000}
steps:
  - throw: {count: 1}
  - {<<: *waiting, as: runtime, until: {of: ExceptionThrown, count: 1, required: true}}
  - emit: {count: 1, threads: 3}
  - {<<: *waiting, as: ended-threads, until: {of: EpConform-Agent/Tick, count: 3, required: true}}
  - emit: {provider: late}
  - {<<: *waiting, as: late-provider, until: {of: EpConform-Late/Tick, count: 1, required: true}}
  # The runtime's streaming thread has gone to sleep by now, and must be woken.
  - wait: 250
  - emit: {event: Critical}
  - {<<: *waiting, as: after-silence, until: {of: EpConform-Agent/Critical, count: 1, required: true}}
