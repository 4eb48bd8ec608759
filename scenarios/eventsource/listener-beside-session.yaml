title: An EventListener and a session each receive their own levels, and neither is affected when the other stops
subjects: [eventlistener]
rules: [LISTENER-1]
requires: [libraries]
sessions:
  loud: {via: step, providers: [{name: EpConform-Heard, level: 3}]}
  all: {via: step, providers: [{name: EpConform-Heard, level: 5}]}
# Write writes the events Loud (Warning) and Quiet (Verbose), and returns those that the listener received.
steps:
  - code: {file: listeners.cs, method: Listen, args: [Verbose]}
  - start: loud
  - {code: {file: listeners.cs, method: Write, args: [0]}, as: both, reply: {result: Loud+Quiet}}
  - stop: loud
  - {code: {file: listeners.cs, method: Write, args: [1]}, as: after-the-session, reply: {result: Loud+Quiet}}
  - start: all
  - code: {file: listeners.cs, method: Listen, args: [Warning]}
  - {code: {file: listeners.cs, method: Write, args: [2]}, as: narrower, reply: {result: Loud}}
  - code: {file: listeners.cs, method: "${leave}"}
  - {code: {file: listeners.cs, method: Write, args: [3]}, as: gone, reply: {result: nothing}}
expect:
  - name: loud
    values: {of: "EpConform-Heard/*", session: loud, field: $name, are: [Loud]}
  - name: all
    values: {of: "EpConform-Heard/*", session: all, field: index, are: [2, 2, 3, 3]}
cases:
  disable: {with: {leave: Listeners.Disable}}
  dispose: {with: {leave: Listeners.Dispose}}
