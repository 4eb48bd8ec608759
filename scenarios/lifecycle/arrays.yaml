format: 2
title: A listener and a session both get an array of any simple type in a self-describing event
subjects: [eventsource, payload]
rules: [LIFECYCLE-6]
requires: [libraries]
session: {providers: [EpConform-Values]}
steps:
  - {code: {file: values.cs, method: Values.Write, args: ["${route}", "${value}"]}, as: listener, reply: {result: true}}
expect:
  # The last field, `after`, always holds 1234567. It reads wrong if a field before it has the wrong size.
  - {name: session, fields: {of: EpConform-Values/Value, are: {value: {length: 3}, after: 1234567}}}
# The route `described` is WriteEvent, and `write` is Write<T>. `epconform explore --matrix values` has more.
cases:
  guids: {with: {route: described, value: guids}}
  dates: {with: {route: described, value: dates}}
  strings: {with: {route: described, value: strings}}
  write: {with: {route: write, value: ints}}
