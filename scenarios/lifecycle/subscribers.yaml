format: 2
title: A listener or observer gets events while it is subscribed, and only then
subjects: [eventlistener, metrics]
rules: [LIFECYCLE-11]
requires: [libraries]
steps:
  - {code: {file: subscriptions.cs, method: Subscriptions.Publish, args: "${subscribers}"}, as: received, reply: {first: "${first}", other: "${other}"}}
# Three examples; `epconform explore --matrix subscriptions` has every combination.
# Each names a kind of subscriber, what the first does, and what another does before and after that.
cases:
  described: {with: {subscribers: [described, "", "on", ""], first: 0, other: 1}}
  disposed: {with: {subscribers: [measurement, "on,dispose", absent, ""], first: 0, other: 0}}
  imports: {with: {subscribers: [import, "on", "on", "off"], first: 1, other: 0}}
