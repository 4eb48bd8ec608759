format: 2
title: A session gets the same events for the same work after another session has come and gone
subjects: [session, jit]
rules: [LIFECYCLE-15]
requires: [libraries, threads, events.jit.detail]
# Two examples; `epconform explore --matrix bystanders` has the other combinations.
sessions:
  main: {providers: ["Microsoft-Windows-DotNETRuntime:exception+jit:4"]}
  other: {via: step, providers: ["${provider}"], rundown: "${rundown}", markers: false}
steps:
  - code: {file: bystanders.cs, method: Watched.Create}
  # Among other things, this throws an exception and compiles a method.
  - {code: {file: bystanders.cs, method: Work, args: [1]}, as: first}
  - start: other
  - stop: other
  - {code: {file: bystanders.cs, method: Work, args: [2]}, as: second}
expect:
  - {name: nothing-new, appears: {of: "*", thread: agent, during: second, field: $name, in: {of: "*", during: first}}}
cases:
  verbose: {with: {provider: "Microsoft-Windows-DotNETRuntime:gc:5", rundown: false}}
  rundown: {requires: [rundown], with: {provider: EpConform-Payload, rundown: true}}
