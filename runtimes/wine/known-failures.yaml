# What Wine 8 gets wrong. A defect of the runtime on Windows belongs in runtimes/dotnet, with `os`.
format: 1
failures:
  - scenario: binder/corelib-resources
    check: [pairs, golden]
    values: &unrelated {$related: none}
    reason: &activity >-
      On Windows the runtime keeps a thread's activity id in ETW, and Wine's EtwEventActivityIdControl is a stub.
  - {scenario: binder/start-stop-pairing, check: [pairs, golden], values: *unrelated, reason: *activity}
  - {scenario: binder/reference-load, check: pairs, values: *unrelated, reason: *activity}
  - {scenario: binder/failing-handler, case: "*-wrong-name", check: pairs, values: *unrelated, reason: *activity}
  - {scenario: binder/handlers, case: [assembly-resolve, assembly-resolve-wrong-name, resolving, resolving-wrong-name],
     check: pairs, values: *unrelated, reason: *activity}
  - {scenario: binder/custom-context-stages, case: own-load, check: golden, values: {count: 7}, reason: *activity}
  - {scenario: payload/activity-nesting, case: [deep, four-threads], check: pairs, values: *unrelated, reason: *activity}
  - {scenario: payload/activity-nesting, case: one-thread, check: [pairs, golden], values: *unrelated, reason: *activity}
  - {scenario: eventsource/wide-activities, check: pairs, values: *unrelated, reason: *activity}
  - {scenario: eventsource/thread-activity, check: [first, second, cleared], values: {now: 00000000-0000-0000-0000-000000000000}, reason: *activity}

  - scenario: sampler/several-threads
    arch: x64
    check: count
    values: {count: 0}
    reason: Every sample is taken where the thread polls for a suspension, probably as Wine cannot interrupt running code.

  - scenario: shutdown/sudden-death
    case: sigint
    check: process
    values: &clean {status: "0"}
    reason: &control After a console's event, Wine ends the process with status 0, and Windows with 0xC000013A.
  - {scenario: shutdown/sigterm, check: process, values: *clean, reason: *control}
