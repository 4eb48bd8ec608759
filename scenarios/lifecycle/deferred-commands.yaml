format: 2
title: A counter and an EventCommandExecuted handler that a source's constructor adds get the command of a session that came first
subjects: [eventsource, counters]
rules: [LIFECYCLE-12]
requires: [libraries, threads]
# One example; `epconform explore --matrix deferred-commands` has every order.
session: {providers: [{name: EpConform-Deferred, arguments: EventCounterIntervalSec=2e-2}]}
steps:
  - code: {file: deferred-commands.cs, method: DeferredCommands.Create, args: [constructor]}
  - {code: {file: deferred-commands.cs, method: CountExtraCommands}, as: extra, reply: {result: 0}}
