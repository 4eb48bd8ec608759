format: 2
title: An EventListener or MeterListener that is not subscribed gets nothing
subjects: [eventlistener, metrics]
rules: [LIFECYCLE-11]
requires: [libraries]
steps:
  - {code: {file: subscriptions.cs, method: Subscriptions.Publish, args: "${subscribers}"}, as: received, reply: {first: 0, other: "${other}"}}
# Two examples; `epconform explore --matrix subscriptions` has every combination.
# Each names a kind of subscriber, what the first does, and what another does before and after that.
cases:
  described: {with: {subscribers: [described, "", "on", ""], other: 1}}
  disposed: {with: {subscribers: [measurement, "on,dispose", absent, ""], other: 0}}
