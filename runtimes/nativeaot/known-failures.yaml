format: 1
failures:
  - scenario: sampler/managed-sample-type
    check: managed
    actual: (0.0%)
    reason: Every sample is typed External.
  - scenario: config/every-provider
    case: all
    check: [native, event-source]
    reason: The name * enables a provider without telling it, so most of its events stay off.
  - scenario: config/stackwalk
    case: one
    check: process
    actual: SIGSEGV
    reason: With stacks switched on, the first EventSource event crashes the process.
  - scenario: shutdown/unhandled-exception
    check: [trace.end-marker, count]
    may-also-fail: [values]
    reason: The process aborts without finishing its traces.
  - scenario: shutdown/sigterm
    check: [trace.end-marker, count, count-2]
    may-also-fail: [values]
    reason: SIGTERM ends the process at once.
  - scenario: shutdown/socket-removed
    case: sigterm
    check: afterwards
    actual: count is 1
    reason: SIGTERM ends the process at once.
